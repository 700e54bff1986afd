export * from "@pi-consort/session-model/record";
