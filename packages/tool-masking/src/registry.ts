import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Announcer } from "./guard/announcer.ts";
import { Catalog } from "./policy/catalog.ts";
import { Choices, type Mode } from "./store/choices.ts";
import { isUngroupedKey, MODE_ENTRY, toolKey } from "./store/entry-types.ts";
import { type Block, findBlocks, planDisable, planEnable, withRequirements } from "./policy/requirements.ts";
import { isAlready } from "./policy/no-change.ts";
import { ActiveTools } from "./guard/active-tools.ts";
import { BUILT_IN, sourceOf } from "./policy/ungrouped-tools.ts";
import { defaultPiFolders, type PiFolders } from "./store/settings-paths.ts";
import type { RegistryEntry, ToolsetDefaults, ToolsetSpec } from "./types.ts";
import { judgeUngroupedTool, judgeToolsetMember } from "./policy/verdict.ts";

export interface Toggle {
  enabled: boolean;
  toolsets: readonly string[];
  /** Choices for ungrouped tools and sources, by key. Undefined clears one. */
  ungrouped?: ReadonlyMap<string, boolean | undefined>;
}

/** One session's toolsets and their state. Other copies of the library reach it only through `compat/`. */
export class Registry {
  readonly catalog = new Catalog();
  readonly activeTools = new ActiveTools();
  /** The toolsets that are on unless something blocks them. */
  readonly wanted = new Set<string>();
  choices = new Choices();
  folders: PiFolders = defaultPiFolders();
  /** Defaults that Pi has but the files lack, as when an SDK host keeps its settings in memory. */
  hostDefaults: ToolsetDefaults = {};
  /** Set from the first restore on. */
  context: ExtensionContext | undefined;
  /** Called whenever what is masked may have changed, before any listener hears of it. */
  afterSync: ((pi: ExtensionAPI) => void) | undefined;
  private readonly announcer = new Announcer();
  private onDamage: (keys: string[]) => void = () => undefined;
  private hasUngroupedChoices = false;

  define(pi: ExtensionAPI, entry: RegistryEntry): void {
    const { spec } = entry;
    const { id } = spec;
    const known = this.catalog.entries.get(id);
    this.catalog.add(pi, entry);
    if (known?.spec.persistKey !== spec.persistKey) this.want(id, this.choices.resolve(spec));
    if (this.context) {
      if (!known && this.choices.isDamaged(spec.persistKey)) this.onDamage([spec.persistKey]);
      this.sync(pi);
    }
  }

  /** Reads the branch in one pass, and calls `setActiveTools` once at most. */
  restore(
    pi: ExtensionAPI,
    ctx: ExtensionContext,
    defaults: ToolsetDefaults,
    onDamage: (keys: string[]) => void,
  ): void {
    this.catalog.dropFailedExtensions();
    this.context = ctx;
    this.onDamage = onDamage;
    this.choices = new Choices(ctx.sessionManager.getBranch(), defaults);
    this.activeTools.restore(this.choices);
    this.announcer.reset();
    const damaged = this.storedKeys().filter((key) => this.choices.isDamaged(key));
    if (this.choices.modeIsDamaged) damaged.push(MODE_ENTRY);
    if (damaged.length > 0) onDamage(damaged);
    this.resolveAll(pi);
  }

  toggle(pi: ExtensionAPI, { enabled, toolsets, ungrouped = new Map() }: Toggle, byExtension = false): void {
    const plan = (enabled ? planEnable : planDisable)(this.catalog.specs, toolsets);
    const ids = plan.map(({ id }) => id);
    // Before the first restore, the branch may hold a choice that we have not read.
    const toStore = byExtension && this.context ? plan.filter((spec) => !isAlready(pi, this, spec, enabled)) : plan;
    for (const { persistKey } of toStore) this.choices.store(pi, persistKey, enabled);
    for (const [key, choice] of ungrouped) this.choices.store(pi, key, choice);
    this.amendAllowlist(pi, { enabled, toolsets: ids, ungrouped });
    for (const { id, names } of plan) {
      this.want(id, enabled);
      this.activeTools.declareAgain(names);
    }
    this.activeTools.declareAgain([...ungrouped.keys()].map((key) => key.replace(toolKey(""), "")));
    this.hasUngroupedChoices ||= ungrouped.size > 0;
    this.sync(pi);
  }

  /** Switches one toolset until the next restore, with no entry. While it is off, so is all that requires it. */
  apply(pi: ExtensionAPI, spec: ToolsetSpec, enabled: boolean): void {
    this.want(spec.id, enabled);
    this.activeTools.declareAgain(spec.names);
    this.sync(pi, spec.id);
  }

  /** Starting or ending an allowlist applies at once. The other modes apply from the next restore. */
  setMode(pi: ExtensionAPI, mode: Mode): void {
    const atOnce = this.choices.mode.allowlist ?? mode.allowlist;
    this.choices.storeMode(pi, mode);
    if (atOnce) this.resolveAll(pi);
  }

  /** Drops every choice on the branch, so that the defaults count again. */
  reset(pi: ExtensionAPI): void {
    for (const key of this.storedKeys()) this.choices.store(pi, key, undefined);
    if (this.choices.mode.mode !== "exclusion") this.choices.storeMode(pi, { mode: "exclusion" });
    this.resolveAll(pi);
  }

  /** Applies the state to Pi's tool list, then tells listeners. Returns the toolsets that are off. */
  sync(pi: ExtensionAPI, announceAnyway?: string): ReadonlyMap<string, Block> {
    const { catalog, choices, activeTools } = this;
    catalog.claimAddedNames();
    const blocks = findBlocks(catalog.specs, this.wanted);
    const activated = activeTools.apply(pi, (tool) => {
      const spec = catalog.owners.get(tool.name);
      if (!spec) return this.hasUngroupedChoices ? judgeUngroupedTool(tool, choices) : undefined;
      const chosen = choices.mode.allowlist !== undefined || choices.chosen(spec.persistKey) === true;
      return judgeToolsetMember(tool, spec.id, blocks.get(spec.id), chosen);
    });
    const activatedToolsets = new Set(activated.map((name) => catalog.owners.get(name)?.id)).add(announceAnyway);
    this.afterSync?.(pi);
    for (const spec of catalog.specs.values()) {
      const isStored = !!choices.mode.allowlist || (!!this.context && choices.chosen(spec.persistKey) !== undefined);
      const evenIfSame = activatedToolsets.has(spec.id);
      this.announcer.note(pi, spec, { enabled: !blocks.has(spec.id), evenIfSame, isStored });
    }
    this.announcer.send(pi);
    return blocks;
  }

  /** Stores which tools were active before we switched them. A toolset's own direct tools just follow its state. */
  storeBaseline(pi: ExtensionAPI): void {
    const special = pi.getAllTools().filter((tool) => tool.exposure !== "direct" || sourceOf(tool) === BUILT_IN);
    const names = new Set(special.map(({ name }) => name));
    this.activeTools.storeBaseline(pi, this.choices, (name) => names.has(name) || !this.catalog.owners.has(name));
  }

  isEnabled(pi: ExtensionAPI, id: string): boolean {
    const spec = this.catalog.specs.get(id);
    if (!spec || findBlocks(withRequirements(this.catalog.specs, spec), this.wanted).has(id)) return false;
    this.catalog.claimAddedNames();
    const isMember = (name: string): boolean => this.catalog.owners.get(name) === spec;
    return (
      pi.getActiveTools().some(isMember) ||
      pi
        .getAllTools()
        .some(({ name, exposure }) => isMember(name) && (exposure === "codemode" || exposure === "deferred"))
    );
  }

  /** An allowlist outranks every choice, so a toggle under one must change it to have any effect. */
  private amendAllowlist(pi: ExtensionAPI, { enabled, toolsets, ungrouped }: Required<Toggle>): void {
    const { allowlist, others } = this.choices.mode;
    if (!allowlist) return;
    const ids = enabled ? [...new Set([...allowlist, ...toolsets])] : allowlist.filter((id) => !toolsets.includes(id));
    const amended: Mode = { mode: "allowlist", allowlist: ids };
    if (others) {
      const merged = [...new Map([...Object.entries(others), ...ungrouped])];
      amended.others = Object.fromEntries(merged.flatMap(([key, on]) => (on === undefined ? [] : [[key, on]])));
    }
    if (JSON.stringify(amended) !== JSON.stringify(this.choices.mode)) this.choices.storeMode(pi, amended);
  }

  private resolveAll(pi: ExtensionAPI): void {
    const { entries, defaults, mode } = this.choices;
    for (const spec of this.catalog.specs.values()) this.want(spec.id, this.choices.resolve(spec));
    this.hasUngroupedChoices =
      mode.others !== undefined || [...entries.keys(), ...Object.keys(defaults)].some(isUngroupedKey);
    this.sync(pi);
  }

  private storedKeys(): string[] {
    const declared = [...this.catalog.specs.values()].map(({ persistKey }) => persistKey);
    return [...declared, ...[...this.choices.entries.keys()].filter(isUngroupedKey)];
  }

  private want(id: string, wanted: boolean): void {
    if (wanted) this.wanted.add(id);
    else this.wanted.delete(id);
  }
}
