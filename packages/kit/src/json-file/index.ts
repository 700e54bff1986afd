// JSON files as people save them. It imports nothing of Pi, so a library for plain Node can use it.
export type { Node as JsonNode } from "jsonc-parser";
export type { JsonEdit } from "./edit-text.ts";
export { formatProblems, type Problem } from "./problem.ts";
export { type JsonFile, propertiesOf, readJsonFile } from "./read.ts";
export { DamagedFileError, editJsonFile } from "./write.ts";
