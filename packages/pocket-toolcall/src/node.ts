// Finds and loads extensions' modules in Node. It imports nothing of Pi.
export * from "@pi-consort/call-wording/node";
