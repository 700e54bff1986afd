import type { ExtensionAPI, ExtensionContext, ToolInfo } from "@earendil-works/pi-coding-agent";
import { Announcer } from "./guard/announcer.ts";
import { Catalog } from "./policy/catalog.ts";
import { Choices, type Mode } from "./store/choices.ts";
import {
  isOnDemandKey,
  isUngroupedKey,
  LOADED_ENTRY,
  MODE_ENTRY,
  PROFILE_ENTRY,
  toolKey,
} from "./store/entry-types.ts";
import { type Block, findBlocks, planDisable, planEnable, withRequirements } from "./policy/requirements.ts";
import { isAlready } from "./policy/no-change.ts";
import { ActiveTools } from "./guard/active-tools.ts";
import { BUILT_IN, isDeclarable, sourceOf } from "./policy/ungrouped-tools.ts";
import { defaultPiFolders, type PiFolders } from "./store/settings-paths.ts";
import type { RegistryEntry, ToolsetDefaults, ToolsetSpec } from "./types.ts";
import { isOnDemand, LOADER, type Loader, readLoaded } from "./policy/on-demand.ts";
import {
  DECLARE,
  judgeUngroupedTool,
  judgeToolsetMember,
  LOCKED,
  maskUntilLoaded,
  type Verdict,
} from "./policy/verdict.ts";

export interface Toggle {
  enabled: boolean;
  toolsets: readonly string[];
  /** Choices for ungrouped tools and sources, by key. Undefined clears one. */
  ungrouped?: ReadonlyMap<string, boolean | undefined>;
}

interface NamedChoices {
  name: string;
  choices: ReadonlyMap<string, boolean>;
  mode?: Mode;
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
  readonly afterSync: ((pi: ExtensionAPI) => void)[] = [];
  loader: Loader | undefined;
  /** The tools on demand that the model may load, by name. */
  waiting: ReadonlyMap<string, ToolInfo> = new Map();
  /** The tools on demand that it has loaded. */
  loaded: ReadonlySet<string> = new Set();
  /** Keeps every tool off until the next reset, because the profile that the user asked for can't be had. */
  isLocked = false;
  /** The library alone can't read Pi's flags, so there a default adds no built-in. */
  isLeftOutByFlag: (name: string) => boolean = () => true;
  private readonly announcer = new Announcer();
  private onDamage: (keys: string[]) => void = () => undefined;
  private hasUngroupedChoices = false;
  private hasOnDemandChoices = false;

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

  /** Drops every choice on the branch, so that the defaults count again, under a profile's choices if one is given. */
  reset(pi: ExtensionAPI, profile?: NamedChoices): void {
    const { choices } = this;
    const keys = [...this.storedKeys(), ...[...choices.entries.keys()].filter(isOnDemandKey)];
    for (const key of new Set([...keys, ...(profile?.choices.keys() ?? [])]))
      choices.store(pi, key, profile?.choices.get(key));
    if (choices.mode.mode !== "exclusion") choices.storeMode(pi, { mode: "exclusion" });
    if (profile?.mode) choices.storeMode(pi, profile.mode);
    if (readLoaded(choices).length > 0) choices.append(pi, LOADED_ENTRY, []);
    if (profile || choices.profile || this.isLocked)
      choices.append(pi, PROFILE_ENTRY, profile ? { name: profile.name } : null);
    this.isLocked = false;
    this.resolveAll(pi);
  }

  useDefaults(pi: ExtensionAPI, defaults: ToolsetDefaults): void {
    this.choices.defaults = defaults;
    this.resolveAll(pi);
  }

  /** Stores choices by their on-demand keys, and unloads the tools that they cover. */
  setOnDemand(pi: ExtensionAPI, stored: ReadonlyMap<string, boolean | undefined>, tools: ReadonlySet<string>): void {
    for (const [key, choice] of stored) this.choices.store(pi, key, choice);
    const loaded = readLoaded(this.choices);
    const kept = loaded.filter((name) => !tools.has(name));
    if (kept.length < loaded.length) this.choices.append(pi, LOADED_ENTRY, kept);
    this.hasOnDemandChoices ||= [...stored.values()].includes(true);
    this.sync(pi);
  }

  /** Applies the state to Pi's tool list, then tells listeners. Returns the toolsets that are off. */
  sync(pi: ExtensionAPI, announceAnyway?: string): ReadonlyMap<string, Block> {
    const { catalog, choices, activeTools } = this;
    catalog.claimAddedNames();
    const blocks = findBlocks(catalog.specs, this.wanted);
    this.offerOnDemand(pi, blocks);
    const activated = activeTools.apply(pi, (tool) => {
      if (tool.name === LOADER && this.loader?.isRegistered) return this.waiting.size > 0 ? DECLARE : undefined;
      if (this.waiting.has(tool.name)) return maskUntilLoaded(tool);
      return this.loaded.has(tool.name) ? DECLARE : this.judge(tool, blocks);
    });
    const activatedToolsets = new Set(activated.map((name) => catalog.owners.get(name)?.id)).add(announceAnyway);
    for (const listener of this.afterSync) listener(pi);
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
      [...pi.getActiveTools(), ...this.waiting.keys()].some(isMember) ||
      pi
        .getAllTools()
        .some(({ name, exposure }) => isMember(name) && (exposure === "codemode" || exposure === "deferred"))
    );
  }

  /** Whether the model has the tool, or can get at it by a script, a search or `load_tools`. */
  isReachable(tool: ToolInfo, active: ReadonlySet<string>): boolean {
    const { name } = tool;
    return active.has(name) || this.waiting.has(name) || (!isDeclarable(tool) && !this.activeTools.refusals.has(name));
  }

  /** Whether a tool is on or off, whether on demand or not. */
  private judge(tool: ToolInfo, blocks: ReadonlyMap<string, Block>): Verdict {
    const { catalog, choices, isLeftOutByFlag } = this;
    if (this.isLocked) return LOCKED;
    const spec = catalog.owners.get(tool.name);
    if (!spec) return this.hasUngroupedChoices ? judgeUngroupedTool(tool, choices, isLeftOutByFlag) : undefined;
    const chosen = choices.mode.allowlist !== undefined || choices.chosen(spec.persistKey) === true;
    const isSaved = choices.defaults[spec.persistKey]?.enabled === true && sourceOf(tool) === BUILT_IN;
    return judgeToolsetMember(tool, spec.id, blocks.get(spec.id), chosen || (isSaved && !isLeftOutByFlag(tool.name)));
  }

  /** Only a tool that would be on otherwise counts, so that loading never gives the model more than the user did. */
  private listOnDemand(pi: ExtensionAPI, blocks: ReadonlyMap<string, Block>): ToolInfo[] {
    if (!this.hasOnDemandChoices) return [];
    const active = new Set(pi.getActiveTools());
    return pi.getAllTools().filter((tool) => {
      if (tool.exposure === "hidden" || tool.name === LOADER) return false;
      if (!isOnDemand(this.choices, tool, this.catalog.owners.get(tool.name))) return false;
      const verdict = this.judge(tool, blocks);
      if (verdict) return verdict.kind === "declare";
      return !isDeclarable(tool) || this.activeTools.isActiveByItself(tool.name, active);
    });
  }

  private offerOnDemand(pi: ExtensionAPI, blocks: ReadonlyMap<string, Block>): void {
    if (!this.loader) return;
    const tools = this.listOnDemand(pi, blocks);
    const stored = new Set(readLoaded(this.choices));
    const waiting = tools.filter(({ name }) => !stored.has(name));
    this.waiting = new Map(this.loader.offer(waiting) ? waiting.map((tool) => [tool.name, tool]) : []);
    this.loaded = new Set(tools.map(({ name }) => name).filter((name) => stored.has(name)));
    if (this.loader.isRegistered) this.activeTools.declareAgain([LOADER]);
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
    const keys = [...entries.keys(), ...Object.keys(defaults)];
    this.hasUngroupedChoices = mode.others !== undefined || keys.some(isUngroupedKey);
    this.hasOnDemandChoices = keys.some(isOnDemandKey);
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
