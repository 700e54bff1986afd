// The library's functions for a session's toolsets.
import type { CustomEntry, ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import { findShared, join } from "./compat/host.ts";
import { checkSpec } from "./policy/spec.ts";
import type { DefaultResolutionMode, RegistryEntry, Toolset, ToolsetSpec } from "./types.ts";

const MODES: readonly unknown[] = ["exclusion", "inclusion", "allowlist"];

/**
 * Declares a toolset. Declaring its id again updates it and returns the same handle. Throws if another toolset has one
 * of its tools or its `persistKey`.
 */
export function defineToolset(pi: ExtensionAPI, spec: ToolsetSpec): Toolset {
  checkSpec(spec);
  return join(pi).define(pi, spec);
}

export function getRegisteredToolsets(pi?: ExtensionAPI): readonly RegistryEntry[] {
  return (findShared(pi)?.list() ?? []).map((entry) => ({ ...entry }));
}

/** Stores how toolsets resolve. `allowlist` needs the ids that stay on, and takes hold at once. */
export function setDefaultResolutionMode(
  pi: ExtensionAPI,
  mode: DefaultResolutionMode,
  allowlist?: readonly string[],
): void {
  if (!MODES.includes(mode)) throw new TypeError('The mode must be "exclusion", "inclusion" or "allowlist".');
  if (mode !== "allowlist") return join(pi).setMode(pi, { mode });
  const ids: unknown[] = Array.isArray(allowlist) ? allowlist : [];
  if (ids.length === 0 || !ids.every((id) => typeof id === "string")) {
    throw new TypeError("An allowlist must be a list of toolset ids that is not empty.");
  }
  join(pi).setMode(pi, { mode, allowlist: [...ids] });
}

/** `exclusion` until the session says otherwise. */
export function getDefaultResolutionMode(pi?: ExtensionAPI): DefaultResolutionMode {
  return findShared(pi)?.getMode().mode ?? "exclusion";
}

export function getActiveAllowlist(pi?: ExtensionAPI): string[] | undefined {
  return findShared(pi)?.getMode().allowlist?.slice();
}

/**
 * Switches one toolset and emits `changed`, but stores nothing: the next restore undoes it. What it requires is not
 * switched on. What requires it is masked for as long as it is off.
 */
export function applyToolsetEnabled(pi: ExtensionAPI, spec: ToolsetSpec, enabled: boolean): void {
  checkSpec(spec);
  join(pi).apply(pi, spec, enabled);
}

export function lastCustomEntry<Data = unknown>(
  branch: readonly SessionEntry[],
  customType: string,
): CustomEntry<Data> | undefined {
  return branch.findLast(
    (entry): entry is CustomEntry<Data> => entry.type === "custom" && entry.customType === customType,
  );
}

/** Drops a stored choice. The toolset stays as it is until the next restore. */
export function clearToolsetEntry(pi: ExtensionAPI, persistKey: string, branch: readonly SessionEntry[]): void {
  const last = lastCustomEntry(branch, persistKey);
  if (last && last.data !== null) join(pi).clearChoice(pi, persistKey);
}

export function clearAllToolsetEntries(pi: ExtensionAPI, branch: readonly SessionEntry[]): void {
  const lastEntries = new Map(branch.flatMap((entry) => (entry.type === "custom" ? [[entry.customType, entry]] : [])));
  for (const key of new Set(getRegisteredToolsets(pi).map(({ spec }) => spec.persistKey))) {
    const last = lastEntries.get(key);
    if (last) clearToolsetEntry(pi, key, [last]);
  }
}
