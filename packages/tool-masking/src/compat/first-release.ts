// What the copies of release 0.1.0 share: their whole registry. These are the parts of it that they use.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { RegistryEntry, Toolset, ToolsetDefaults, ToolsetSpec } from "../types.ts";
import type { SharedMode } from "./shared-toolsets.ts";

export interface FirstReleaseShared {
  registry: FirstReleaseRegistry;
  /** A copy installs hooks of its own on an extension that this does not have. */
  members: Iterable<ExtensionAPI> & { has(pi: ExtensionAPI): boolean };
  /** The extension whose hooks do the work. */
  leader?: object;
}

interface Toggle {
  enabled: boolean;
  toolsets: readonly string[];
  loose?: ReadonlyMap<string, boolean | undefined>;
}

export interface FirstReleaseRegistry {
  readonly catalog: {
    specs: ReadonlyMap<string, ToolsetSpec>;
    owners: ReadonlyMap<string, ToolsetSpec>;
    entries: ReadonlyMap<string, RegistryEntry>;
    dropFailedExtensions(): void;
  };
  readonly choices: {
    readonly entries: ReadonlyMap<string, unknown>;
    readonly mode: SharedMode & { others?: Record<string, boolean> };
    readonly modeBeforeAllowlist: SharedMode["mode"];
    defaults: ToolsetDefaults;
    chosen(key: string): boolean | undefined;
    append(pi: ExtensionAPI, key: string, data: unknown): void;
  };
  readonly loadout: {
    refusals: ReadonlyMap<string, string>;
    wasTaken(name: string): boolean;
    wasAdded(name: string): boolean;
  };
  readonly wanted: ReadonlySet<string>;
  readonly context: ExtensionContext | undefined;
  places: { agentDir: string; projectDirName: string };
  hostDefaults: ToolsetDefaults;
  define(pi: ExtensionAPI, spec: ToolsetSpec): Toolset;
  isEnabled(pi: ExtensionAPI, id: string): boolean;
  toggle(pi: ExtensionAPI, toggle: Toggle): void;
  apply(pi: ExtensionAPI, spec: ToolsetSpec, enabled: boolean): void;
  setMode(pi: ExtensionAPI, mode: SharedMode): void;
  reset(pi: ExtensionAPI): void;
  restore(pi: ExtensionAPI, ctx: ExtensionContext, defaults: ToolsetDefaults, onDamage: (keys: string[]) => void): void;
  /** The toolsets that are off, by id. */
  sync(
    pi: ExtensionAPI,
  ): ReadonlyMap<string, { kind: "off" } | { kind: "unavailable"; reason: string } | { kind: "requires"; id: string }>;
}
