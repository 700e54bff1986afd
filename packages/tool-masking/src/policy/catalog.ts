import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { isMatch } from "matcher";
import { isAlive } from "../pi-workarounds/extension-state.ts";
import type { RegistryEntry, ToolsetSpec } from "../types.ts";

/** `*` stands for any run of characters, and case does not count. The library's own `!` and `\` are escaped. */
export const matchesPattern = (pattern: string, name: string): boolean =>
  isMatch(name, pattern.replace(/^!|\\/g, "\\$&"));

function describeOrigin(pi: ExtensionAPI, name: string): string {
  try {
    const origin = pi.getAllTools().find((tool) => tool.name === name)?.sourceInfo;
    return origin ? ` (registered from ${origin.path}, source: ${origin.source})` : "";
  } catch {
    // Pi lists no tools while extensions load.
    return "";
  }
}

/** The toolsets that extensions have declared, and which tool belongs to which. */
export class Catalog {
  readonly specs = new Map<string, ToolsetSpec>();
  /** By tool name. */
  readonly owners = new Map<string, ToolsetSpec>();
  readonly entries = new Map<string, RegistryEntry>();
  private readonly definers = new Map<ExtensionAPI, Set<string>>();

  /** Adds a toolset, or replaces the one with its id. */
  add(pi: ExtensionAPI, entry: RegistryEntry): void {
    const { spec } = entry;
    this.dropFailedExtensions();
    // Two toolsets with one key would overwrite each other's stored choice.
    const rival = [...this.specs.values()].find(
      ({ id, persistKey }) => persistKey === spec.persistKey && id !== spec.id,
    );
    if (rival) {
      throw new Error(
        `[tool-masking] persistKey collision in toolset "${spec.id}": "${spec.persistKey}" is already used by toolset "${rival.id}".`,
      );
    }
    const overlaps = [...spec.names].flatMap((name) => {
      const { id = spec.id } = this.owners.get(name) ?? {};
      return id === spec.id ? [] : `  - tool "${name}" already claimed by toolset "${id}"${describeOrigin(pi, name)}`;
    });
    if (overlaps.length > 0) {
      const advice = 'A tool can be in only one toolset. Prefix ids with your product\'s name, as in "my-plugin.web".';
      throw new Error([`[tool-masking] name overlap in toolset "${spec.id}":`, ...overlaps, advice].join("\n"));
    }
    if (this.specs.has(spec.id)) this.release(spec.id);
    this.specs.set(spec.id, spec);
    this.entries.set(spec.id, entry);
    for (const name of spec.names) this.owners.set(name, spec);
    this.definers.set(pi, (this.definers.get(pi) ?? new Set<string>()).add(spec.id));
  }

  /** An extension may add to its `names` at any time, as its tools arrive. A tool that has an owner keeps it. */
  claimAddedNames(): void {
    for (const spec of this.specs.values()) {
      for (const name of spec.names) if (!this.owners.has(name)) this.owners.set(name, spec);
    }
  }

  /** Each toolset, once for each extension that has declared it. */
  listDefinitions(): { pi: ExtensionAPI; entry: RegistryEntry }[] {
    return [...this.definers].flatMap(([pi, ids]) =>
      [...ids].flatMap((id) => this.entries.get(id) ?? []).map((entry) => ({ pi, entry })),
    );
  }

  /** Pi discards the tools of an extension that throws while it loads, so its toolsets go too. */
  dropFailedExtensions(): void {
    for (const [pi, ids] of this.definers) {
      if (isAlive(pi)) continue;
      this.definers.delete(pi);
      for (const id of ids) {
        if ([...this.definers.values()].some((others) => others.has(id))) continue;
        this.release(id);
        this.specs.delete(id);
        this.entries.delete(id);
      }
    }
  }

  private release(id: string): void {
    for (const [name, owner] of this.owners) if (owner.id === id) this.owners.delete(name);
  }
}
