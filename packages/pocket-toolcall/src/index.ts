// The library, for a browser or Node. It imports nothing of Pi.
export * from "@pi-consort/call-wording";
