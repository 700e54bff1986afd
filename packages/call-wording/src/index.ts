// What pocket-toolcall publishes, for a browser or Node. It imports nothing of Pi.
export { formatDuration } from "@pi-consort/session-model/duration";
export { createModuleLoader, type ModuleListing, type ModuleLoader } from "./loader.ts";
export { type Outcome, outcomeOf, resultText } from "./outcome.ts";
export * from "./registry.ts";
export * from "./transcript.ts";
export type * from "./types.ts";
