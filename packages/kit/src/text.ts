export * from "@pi-consort/session-model/text";
