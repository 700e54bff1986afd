import { DamagedFileError, editJsonFile, type Problem, propertiesOf, readJsonFile } from "@pi-consort/kit/json-file";
import { didYouMean } from "@pi-consort/kit/nearest";
import type { ToolsetDefaults } from "../types.ts";

export { formatProblems } from "@pi-consort/kit/json-file";
export { createTypoFinder } from "./typos.ts";

const KEY = "toolsetDefaults";

/** A settings file is damaged, and was left as it is. */
export class MalformedSettingsError extends Error {
  override readonly name = "MalformedSettingsError";
}

export interface SettingsRead {
  defaults: ToolsetDefaults;
  problems: Problem[];
  /** Whether the file has the key at all. */
  present: boolean;
  /** Whether a write would have to guess. */
  unwritable: boolean;
}

/** Never throws. A damaged default counts as off, and so nothing in a file that doesn't parse counts as on. */
export function readSettings(path: string, findIntendedKey?: (key: string) => string | undefined): SettingsRead {
  const file = readJsonFile(path);
  const problems = [...file.problems];
  const section = propertiesOf(file.root).findLast(({ key }) => key === KEY)?.value;
  if (section && section.type !== "object" && section.type !== "null") {
    problems.push(file.problemAt(section, [KEY], "expected an object in { }."));
  }
  const unwritable = problems.length > 0;
  for (const { key, keyNode } of propertiesOf(file.root)) {
    const hint = key === KEY ? "" : didYouMean(key, [KEY]);
    if (hint) problems.push(file.problemAt(keyNode, [key], `has no effect.${hint}`));
  }
  const defaults = propertiesOf(section).flatMap(({ key, value }): [string, { enabled: boolean }][] => {
    if (value.type === "null") return [];
    const meant = findIntendedKey?.(key);
    if (meant) problems.push(file.problemAt(value, [KEY, key], `has no effect. Did you mean "${meant}"?`));
    const fields = propertiesOf(value);
    const enabled: unknown = fields.findLast((field) => field.key === "enabled")?.value.value;
    if (typeof enabled !== "boolean" && !unwritable) {
      const hint = fields.map((field) => (field.key === "enabled" ? "" : didYouMean(field.key, ["enabled"]))).join("");
      problems.push(
        file.problemAt(
          value,
          [KEY, key],
          `expected {"enabled": true} or {"enabled": false}, so it counts as off.${hint}`,
        ),
      );
    }
    return enabled === true && unwritable ? [] : [[key, { enabled: enabled === true }]];
  });
  return { defaults: Object.fromEntries(defaults), problems, present: section !== undefined, unwritable };
}

function readForWriting(path: string): SettingsRead {
  const read = readSettings(path);
  if (read.unwritable) throw new MalformedSettingsError(new DamagedFileError(read.problems).message);
  return read;
}

export function writeSettings(path: string, entries: ToolsetDefaults): void {
  const { defaults } = readForWriting(path);
  const edits = Object.entries(entries).map(([key, { enabled }]) => ({ path: [KEY, key], value: { enabled } }));
  // With nothing in it to keep, the section is written whole, which also replaces a null.
  const whole = { path: [KEY], value: Object.fromEntries(edits.map(({ path: [, key = ""], value }) => [key, value])) };
  editJsonFile(path, Object.keys(defaults).length === 0 ? [whole] : edits);
}

/** False if there was nothing to clear. */
export function clearSettings(path: string): boolean {
  const { present } = readForWriting(path);
  if (present) editJsonFile(path, [{ path: [KEY], value: undefined }]);
  return present;
}
