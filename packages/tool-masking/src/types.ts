import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export interface ToolsetSpec {
  /** Stable, and best prefixed with your product's name: `my-plugin.web`. */
  id: string;
  /** Default: the id. */
  label?: string;
  description?: string;
  /** The tools that it governs. They may register or be added later. A tool belongs to one toolset at most. */
  names: Set<string>;
  /** The type of its session entries, and its key in the settings. No two toolsets share one: `toolset-state:my-plugin.web`. */
  persistKey: string;
  /** Default: true. */
  defaultEnabled?: boolean;
  /** The ids of toolsets that must be on for this one to be. */
  requires?: string[];
  /** Adds one event per registered member after each event for the toolset. Default: false. */
  emitMemberEvents?: boolean;
  /** Why it can't be on right now, if so. Asked before each request and call, so keep it quick. */
  unavailable?(): string | undefined;
}

export interface Toolset {
  /** Switches it on, with all that it requires. */
  enable(pi?: ExtensionAPI): void;
  /** Switches it off, with all that requires it. */
  disable(pi?: ExtensionAPI): void;
  /** Whether it is on and the model can reach at least one member. */
  isEnabled(pi?: ExtensionAPI): boolean;
}

export interface RegistryEntry {
  spec: ToolsetSpec;
  toolset: Toolset;
}

export type DefaultResolutionMode = "exclusion" | "inclusion" | "allowlist";

/** By `persistKey`. */
export type ToolsetDefaults = Record<string, { enabled: boolean }>;

export type SettingsScope = "global" | "project";
