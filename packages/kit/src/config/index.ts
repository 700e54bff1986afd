import type { Static, TObject } from "typebox";
import { configPaths, type Project } from "./paths.ts";
import { type Problem, readJsonFile } from "../json-file/index.ts";
import { type Refine, validate } from "./validate.ts";

export { formatProblems, type Problem } from "../json-file/index.ts";
export { type Refine, validate };

export interface ConfigDefinition<Schema extends TObject> {
  fileName: string;
  /** Its top-level keys are all optional. */
  schema: Schema;
  /** Makes a fresh check for each file, so that it may remember what it has seen. */
  refine?: () => Refine;
}

export interface LoadedConfig<Value> {
  /** What is valid in each file: the user's, then the trusted project's. */
  layers: Value[];
  /** The layers merged by top-level key, so the project wins. */
  value: Value;
  problems: Problem[];
}

/** Each file's content when it last parsed, by path. The caller keeps it between loads. */
export type LastGood = Map<string, object>;

/** Reads the user's and the project's file. Never throws. */
export function loadConfig<Schema extends TObject>(
  { fileName, schema, refine }: ConfigDefinition<Schema>,
  project: Project,
  lastGood: LastGood = new Map(),
): LoadedConfig<Static<Schema>> {
  const problems: Problem[] = [];
  const layers = configPaths(fileName, project).map((path) => {
    const file = readJsonFile(path);
    const parsed = file.problems.length === 0;
    const checked = validate(file, schema, refine?.());
    // Schema problems that follow from a syntax error would only mislead.
    problems.push(...(parsed ? checked.problems.slice(0, 1000) : file.problems));
    if (parsed) lastGood.set(path, checked.value);
    return (lastGood.get(path) ?? checked.value) as Static<Schema>;
  });
  return { layers, value: Object.assign({}, ...layers) as Static<Schema>, problems };
}
