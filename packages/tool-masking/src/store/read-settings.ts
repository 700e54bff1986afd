import { type JsonFile, type JsonNode, type Problem, propertiesOf, readJsonFile } from "@pi-consort/kit/json-file";
import { didYouMean } from "@pi-consort/kit/commands/nearest";
import type { ToolsetDefaults } from "../types.ts";
import type { TypoFinder } from "./typos.ts";

export { formatProblems } from "@pi-consort/kit/json-file";
export { createTypoFinder } from "./typos.ts";

export const SETTINGS_KEY = "toolsetDefaults";

export interface SettingsRead {
  defaults: ToolsetDefaults;
  problems: Problem[];
  hasSection: boolean;
  /** Whether the file doesn't parse or the section is no object, so that a write would have to guess. */
  isDamaged: boolean;
}

/** A missing brace puts the section inside the setting before it. */
function findSection(node: JsonNode | undefined, mayBeNested: boolean): JsonNode | undefined {
  const properties = propertiesOf(node);
  const own = properties.findLast(({ key }) => key === SETTINGS_KEY)?.value;
  return own ?? (mayBeNested ? properties.map(({ value }) => findSection(value, true)).find(Boolean) : undefined);
}

/** A damaged default counts as off, and nothing in a damaged file counts as on. */
export function checkSettings(file: JsonFile, findIntendedKey?: TypoFinder): SettingsRead {
  const problems = [...file.problems];
  const section = findSection(file.root, problems.length > 0);
  if (section && section.type !== "object" && section.type !== "null") {
    problems.push(file.problemAt(section, [SETTINGS_KEY], "expected an object in { }."));
  }
  const isDamaged = problems.length > 0;
  for (const { key, keyNode } of propertiesOf(file.root)) {
    const hint = key === SETTINGS_KEY ? "" : didYouMean(key, [SETTINGS_KEY]);
    if (hint) problems.push(file.problemAt(keyNode, [key], `has no effect.${hint}`));
  }
  const defaults = propertiesOf(section).flatMap(({ key, value }): [string, { enabled: boolean }][] => {
    if (value.type === "null") return [];
    const meant = findIntendedKey?.(key);
    if (meant) problems.push(file.problemAt(value, [SETTINGS_KEY, key], `has no effect. Did you mean "${meant}"?`));
    const fields = propertiesOf(value);
    const enabled: unknown = fields.findLast((field) => field.key === "enabled")?.value.value;
    if (typeof enabled !== "boolean" && !isDamaged) {
      const hint = fields.map((field) => (field.key === "enabled" ? "" : didYouMean(field.key, ["enabled"]))).join("");
      problems.push(
        file.problemAt(
          value,
          [SETTINGS_KEY, key],
          `expected {"enabled": true} or {"enabled": false}, so it counts as off.${hint}`,
        ),
      );
    }
    return enabled === true && isDamaged ? [] : [[key, { enabled: enabled === true }]];
  });
  return { defaults: Object.fromEntries(defaults), problems, hasSection: section !== undefined, isDamaged };
}

/** Never throws. */
export function readSettings(path: string, findIntendedKey?: TypoFinder): SettingsRead {
  return checkSettings(readJsonFile(path), findIntendedKey);
}
