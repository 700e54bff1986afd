// Profiles are in the user's settings.json, beside the defaults.
import { DamagedFileError, editJsonFile, type JsonNode, propertiesOf, readJsonFile } from "@pi-consort/kit/json-file";
import type { ToolsetDefaults } from "../types.ts";
import { isProfileName, type Mode } from "./choices.ts";
import type { TypoFinder } from "./typos.ts";

const PROFILES_KEY = "toolsetProfiles";

export interface Profile {
  choices: ToolsetDefaults;
  focus?: Omit<Mode, "mode">;
}

const field = (node: JsonNode | undefined, name: string): JsonNode | undefined =>
  propertiesOf(node).findLast(({ key }) => key === name)?.value;

export function listProfiles(path: string): string[] {
  const names = propertiesOf(field(readJsonFile(path).root, PROFILES_KEY)).map(({ key }) => key);
  return [...new Set(names)].filter(isProfileName).sort();
}

/** Undefined if there is none. Throws if it is damaged, since the part that is lost may be what keeps a tool off. */
export function readProfile(path: string, name: string, findIntendedKey: TypoFinder): Profile | undefined {
  const file = readJsonFile(path);
  if (file.problems.length > 0) throw new DamagedFileError(file.problems);
  const node = isProfileName(name) ? field(field(file.root, PROFILES_KEY), name) : undefined;
  if (!node) return undefined;

  const expect = (found: JsonNode | undefined, type: JsonNode["type"], expected: string): JsonNode => {
    if (found?.type === type) return found;
    throw new DamagedFileError([file.problemAt(found ?? node, [PROFILES_KEY, name], `expected ${expected}.`)]);
  };
  const readSwitch = (found: JsonNode | undefined): boolean => expect(found, "boolean", "true or false").value === true;
  const choices = propertiesOf(expect(field(node, "choices"), "object", '"choices" in { }'));
  const typos = choices.flatMap(({ key, keyNode, value }) => {
    // Only a choice that was meant to keep a tool off is worth refusing the profile for.
    const meant = field(value, "enabled")?.value === false && findIntendedKey(key);
    return meant ? file.problemAt(keyNode, [PROFILES_KEY, name, key], `has no effect. Did you mean "${meant}"?`) : [];
  });
  if (typos.length > 0) throw new DamagedFileError(typos);
  const profile: Profile = {
    choices: Object.fromEntries(
      choices.map(({ key, value }) => [key, { enabled: readSwitch(field(value, "enabled")) }]),
    ),
  };
  const focus = field(node, "focus");
  if (!focus) return profile;
  const ids = expect(field(focus, "allowlist"), "array", 'an "allowlist" in [ ]').children ?? [];
  profile.focus = { allowlist: ids.map((id) => String(expect(id, "string", "a toolset's id").value)) };
  const others = field(focus, "others");
  if (others) {
    const exceptions = propertiesOf(expect(others, "object", '"others" in { }'));
    profile.focus.others = Object.fromEntries(exceptions.map(({ key, value }) => [key, readSwitch(value)]));
  }
  return profile;
}

/** Replaces a profile, or with undefined deletes it. */
export function writeProfile(path: string, name: string, profile: Profile | undefined): void {
  editJsonFile(path, (file) => {
    const section = field(file.root, PROFILES_KEY);
    if (section && section.type !== "object" && section.type !== "null")
      throw new DamagedFileError([file.problemAt(section, [PROFILES_KEY], "expected an object in { }.")]);
    return [{ path: [PROFILES_KEY, name], value: profile }];
  });
}
