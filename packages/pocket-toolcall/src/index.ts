// The library, for a browser or Node. It imports nothing of Pi.
export { createModuleLoader, type ModuleListing, type ModuleLoader } from "./library/loader.ts";
export { formatDuration, type Outcome, outcomeOf, resultText } from "./library/outcome.ts";
export * from "./library/registry.ts";
export * from "./library/transcript.ts";
export type * from "./library/types.ts";
