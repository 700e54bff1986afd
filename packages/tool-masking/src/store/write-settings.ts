import { existsSync } from "node:fs";
import { DamagedFileError, editJsonFile, type JsonEdit } from "@pi-consort/kit/json-file";
import type { ToolsetDefaults } from "../types.ts";
import { checkSettings, SETTINGS_KEY } from "./read-settings.ts";

/** A settings file is damaged, and was left as it is. */
export class MalformedSettingsError extends Error {
  override readonly name = "MalformedSettingsError";
}

/** Returns whether the file had the section. It is checked under the lock, since Pi's own save is not atomic. */
function editSettings(path: string, edits: readonly JsonEdit[]): boolean {
  let hadSection = false;
  editJsonFile(path, (file) => {
    const { isDamaged, problems, hasSection } = checkSettings(file);
    if (isDamaged) throw new MalformedSettingsError(new DamagedFileError(problems).message);
    hadSection = hasSection;
    return edits;
  });
  return hadSection;
}

export function writeSettings(path: string, entries: ToolsetDefaults): void {
  editSettings(
    path,
    Object.entries(entries).map(([key, { enabled }]) => ({ path: [SETTINGS_KEY, key], value: { enabled } })),
  );
}

/** False if there was nothing to clear. */
export function clearSettings(path: string): boolean {
  return existsSync(path) && editSettings(path, [{ path: [SETTINGS_KEY], value: undefined }]);
}
