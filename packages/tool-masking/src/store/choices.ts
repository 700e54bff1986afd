import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/session-model/record";
import type { DefaultResolutionMode, ToolsetDefaults, ToolsetSpec } from "../types.ts";
import { MODE_ENTRY, PROFILE_ENTRY } from "./entry-types.ts";

export interface Mode {
  mode: DefaultResolutionMode;
  allowlist?: string[];
  /** Set by `/toolsets focus`, whose allowlist also covers tools in no toolset: the exceptions, by their keys. */
  others?: Record<string, boolean>;
}

export const isChoice = (data: unknown): data is { enabled: boolean } =>
  isRecord(data) && typeof data.enabled === "boolean";

export const isProfileName = (name: string): boolean => /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}$/u.test(name);

/** A damaged entry gives the strictest mode that it may have meant. */
function readMode(data: unknown, previous: Mode): { mode: Mode; damaged: boolean } {
  if (data === null) return { mode: { mode: "exclusion" }, damaged: false };
  const { mode, allowlist, others } = isRecord(data) ? data : {};
  if (mode === "exclusion" || mode === "inclusion") return { mode: { mode }, damaged: false };
  if (mode !== "allowlist") return { mode: previous.allowlist ? previous : { mode: "inclusion" }, damaged: true };

  const ids = Array.isArray(allowlist) ? allowlist.filter((id) => typeof id === "string") : [];
  const exceptions = isRecord(others) ? Object.entries(others) : [];
  const read: Mode = { mode, allowlist: ids };
  if (others !== undefined) read.others = Object.fromEntries(exceptions.map(([key, on]) => [key, on === true]));
  const soundList = Array.isArray(allowlist) && ids.length === allowlist.length;
  const soundOthers =
    others === undefined || (isRecord(others) && exceptions.every(([, on]) => typeof on === "boolean"));
  return { mode: read, damaged: !soundList || !soundOthers };
}

/** What the session's branch and the settings say. */
export class Choices {
  /** The last data of every custom type: a toolset may be defined after the branch is read. */
  readonly entries = new Map<string, unknown>();
  defaults: ToolsetDefaults;
  modeIsDamaged = false;
  /** A choice was made after the profile was. */
  hasLeftProfile = false;
  modeBeforeAllowlist: DefaultResolutionMode = "exclusion";
  /** Whether the branch has a tool list, which Pi restores by itself. */
  hasToolList = false;
  private current: Mode = { mode: "exclusion" };
  private allowed: Set<string> | undefined;

  constructor(branch: readonly SessionEntry[] = [], defaults: ToolsetDefaults = {}) {
    this.defaults = defaults;
    for (const entry of branch) {
      if (entry.type !== "custom") {
        this.hasToolList ||= entry.type === "message" && entry.message.role === "system";
      } else if (entry.customType === MODE_ENTRY) {
        ({ mode: this.current, damaged: this.modeIsDamaged } = readMode(entry.data, this.current));
        if (!this.current.allowlist) this.modeBeforeAllowlist = this.current.mode;
        this.hasLeftProfile = true;
      } else this.remember(entry.customType, entry.data);
    }
  }

  get mode(): Mode {
    return this.current;
  }

  /** The profile that the branch last took its choices from. */
  get profile(): string | undefined {
    const data = this.entries.get(PROFILE_ENTRY);
    return isRecord(data) && typeof data.name === "string" && isProfileName(data.name) ? data.name : undefined;
  }

  /** A copy that says what counts once a focus has ended. */
  withoutFocus(): Choices {
    const copy = new Choices([], this.defaults);
    for (const [key, data] of this.entries) copy.entries.set(key, data);
    copy.current = { mode: this.modeBeforeAllowlist };
    return copy;
  }

  /** The branch's choice. A damaged one counts as off, since that is what it may have said. */
  chosen(key: string): boolean | undefined {
    const data = this.entries.get(key);
    if (data === null || !this.entries.has(key)) return undefined;
    return isChoice(data) && data.enabled;
  }

  isDamaged(key: string): boolean {
    return this.chosen(key) === false && !isChoice(this.entries.get(key));
  }

  /** Whether a toolset is on by what is stored, before its requirements are counted. */
  resolve({ id, persistKey, defaultEnabled }: ToolsetSpec): boolean {
    if (this.current.allowlist) return (this.allowed ??= new Set(this.current.allowlist)).has(id);
    return (
      this.chosen(persistKey) ??
      this.defaults[persistKey]?.enabled ??
      (this.current.mode === "exclusion" && (defaultEnabled ?? true))
    );
  }

  /** Stores a choice, or with undefined its absence, unless the branch already says so. */
  store(pi: ExtensionAPI, key: string, enabled: boolean | undefined): void {
    if (this.chosen(key) === enabled && !this.isDamaged(key)) return;
    this.append(pi, key, enabled === undefined ? null : { enabled });
  }

  append(pi: ExtensionAPI, key: string, data: unknown): void {
    pi.appendEntry(key, data);
    this.remember(key, data);
  }

  storeMode(pi: ExtensionAPI, mode: Mode): void {
    pi.appendEntry(MODE_ENTRY, structuredClone(mode));
    this.current = mode;
    if (!mode.allowlist) this.modeBeforeAllowlist = mode.mode;
    this.allowed = undefined;
    this.modeIsDamaged = false;
    this.hasLeftProfile = true;
  }

  private remember(key: string, data: unknown): void {
    this.entries.set(key, data);
    if (key === PROFILE_ENTRY || isChoice(data)) this.hasLeftProfile = key !== PROFILE_ENTRY;
  }
}
