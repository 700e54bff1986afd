// The library's functions for the `toolsetDefaults` in Pi's settings files.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { isChoice } from "./store/choices.ts";
import { findShared } from "./compat/host.ts";
import { defaultPiFolders, settingsPath } from "./store/settings-files.ts";
import { readSettings } from "./store/read-settings.ts";
import { clearSettings, writeSettings } from "./store/write-settings.ts";
import type { SettingsScope, ToolsetDefaults, ToolsetSpec } from "./types.ts";

const SCOPES: readonly unknown[] = ["global", "project"];

function findSettingsPath(scope: SettingsScope, pi: ExtensionAPI | undefined): string {
  if (!SCOPES.includes(scope)) throw new TypeError('The scope must be "global" or "project".');
  const info = findShared(pi)?.getSettingsInfo();
  return settingsPath(scope, info?.folders ?? defaultPiFolders(), info?.context?.cwd ?? process.cwd());
}

/** Undefined until a session has started. */
function isTrusted(pi: ExtensionAPI | undefined): boolean | undefined {
  return findShared(pi)?.getSettingsInfo().context?.isProjectTrusted();
}

/** One file's defaults; none from a project that Pi does not trust. Never throws. */
export function readToolsetDefaults(scope: SettingsScope, pi?: ExtensionAPI): ToolsetDefaults {
  try {
    return scope === "project" && isTrusted(pi) === false ? {} : readSettings(findSettingsPath(scope, pi)).defaults;
  } catch {
    return {};
  }
}

/** The user's defaults, under the project's once Pi has said that it is trusted. Never throws. */
export function readMergedToolsetDefaults(pi?: ExtensionAPI): ToolsetDefaults {
  try {
    const project = isTrusted(pi) ? readToolsetDefaults("project", pi) : {};
    return { ...findShared(pi)?.getSettingsInfo().hostDefaults, ...readToolsetDefaults("global", pi), ...project };
  } catch {
    return {};
  }
}

/** The settings' default for a toolset, or else its own. Pass a snapshot to read the files once for many. */
export function getEffectiveDefault(spec: ToolsetSpec, snapshot?: ToolsetDefaults, pi?: ExtensionAPI): boolean {
  return (snapshot ?? readMergedToolsetDefaults(pi))[spec.persistKey]?.enabled ?? spec.defaultEnabled ?? true;
}

function updateSession(pi: ExtensionAPI | undefined): void {
  findShared(pi)?.followDefaults(readMergedToolsetDefaults(pi));
}

/**
 * Adds or replaces defaults, keeps all else, and returns the file's path. Throws `MalformedSettingsError`.
 * A toolset that this switches off is masked from the next request; one that it switches on waits for the next restore.
 */
export function writeToolsetDefaults(entries: ToolsetDefaults, scope: SettingsScope, pi?: ExtensionAPI): string {
  const bad = Object.keys(entries).find((key) => !isChoice(entries[key]));
  if (bad !== undefined)
    throw new TypeError(`The default for "${bad}" must be { enabled: true } or { enabled: false }.`);
  const path = findSettingsPath(scope, pi);
  writeSettings(path, entries);
  updateSession(pi);
  return path;
}

/** Returns the file's path, or null if it had no defaults. Throws `MalformedSettingsError`. */
export function clearToolsetDefaults(scope: SettingsScope, pi?: ExtensionAPI): string | null {
  const path = findSettingsPath(scope, pi);
  if (!clearSettings(path)) return null;
  updateSession(pi);
  return path;
}
