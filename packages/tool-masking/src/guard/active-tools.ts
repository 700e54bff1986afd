// Applies the verdicts to Pi's list of active tools, which other extensions write too.
//
// Pi does not record who changed the list. A plan mode saves it, sets its own, and later puts the saved one back, all
// without the tools that we have masked. So what a tool was before we switched it is remembered with the core tools
// that were active then, and counts only while those are active again.
import type { ExtensionAPI, ToolInfo } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/session-model/record";
import { isDeclarable } from "../policy/ungrouped-tools.ts";
import type { Verdict } from "../policy/verdicts.ts";
import type { Choices } from "../store/choices.ts";
import { BASELINE_ENTRY } from "../store/entry-types.ts";

/** By name, since an extension may register its own version of one. */
const CORE_TOOLS = ["read", "bash", "powershell", "edit", "write", "grep", "find", "ls"];
/** The key of a baseline from release 0.1.0, which stored no core tools. */
const ANY_TOOLS = "*";

/** Whether each tool was active before we switched it. */
type Baseline = Map<string, boolean>;

export class ActiveTools {
  /** By the core tools that were active, joined with spaces. The last is the one that holds now. */
  private readonly baselines = new Map<string, Baseline>();
  private baseline: Baseline = new Map();
  private active = new Set<string>();
  private masked = new Map<string, string>();
  /** The tools that are in the list, or out of it, because of us. */
  private overridden = new Set<string>();
  /** The tools that we have activated. We do that only once, so that another extension may still deactivate them. */
  private readonly declared = new Set<string>();

  /** What the model is told, by masked tool. */
  get refusals(): ReadonlyMap<string, string> {
    return this.masked;
  }

  restore(choices: Choices): void {
    if (choices.hasToolList) this.baselines.clear();
    this.addStored(choices);
    this.overridden = new Set([...this.baselines.values()].flatMap((baseline) => [...baseline.keys()]));
    this.masked = new Map();
    this.declared.clear();
  }

  /** Adds the baselines that the branch has stored to those that we have. */
  addStored(choices: Choices): void {
    const entry = choices.entries.get(BASELINE_ENTRY);
    const stored = isRecord(entry) && Object.values(entry).every(isRecord) ? entry : { [ANY_TOOLS]: entry };
    for (const [key, tools] of Object.entries(stored)) {
      const read = Object.entries(isRecord(tools) ? tools : {}).map(([name, was]) => [name, was === true] as const);
      this.baselines.set(key, new Map([...(this.baselines.get(key) ?? []), ...read]));
    }
  }

  /** Pi's transcript records only the masked list, so a reload or resume would forget what to go back to. */
  storeBaseline(pi: ExtensionAPI, choices: Choices, worthKeeping: (name: string) => boolean): void {
    const entries = [...this.baselines].flatMap(([key, baseline]) => {
      const tools = [...baseline].filter(([name]) => worthKeeping(name));
      return tools.length > 0 ? [[key, Object.fromEntries(tools)] as const] : [];
    });
    const kept = Object.fromEntries(entries);
    const stored = choices.entries.get(BASELINE_ENTRY) ?? {};
    if (JSON.stringify(kept) !== JSON.stringify(stored)) choices.append(pi, BASELINE_ENTRY, kept);
  }

  /** Reads the list as others have left it, and picks the latest baseline that fits it. Comes before each `apply`. */
  read(pi: ExtensionAPI, tools: readonly ToolInfo[]): void {
    const active = (this.active = new Set(pi.getActiveTools()));
    const putBack = tools.filter((tool) => this.masked.has(tool.name) && active.has(tool.name) && isDeclarable(tool));
    for (const { name } of putBack) this.overridden.delete(name);

    const core = CORE_TOOLS.filter((name) => tools.some((tool) => tool.name === name));
    const fits = ([key, baseline]: [string, Baseline]): boolean =>
      core.every(
        (name) => this.overridden.has(name) || baseline.has(name) || key.split(" ").includes(name) === active.has(name),
      );
    for (const [key, { size }] of this.baselines) if (size === 0) this.baselines.delete(key);
    const found = [...this.baselines].findLast((entry) => entry[0] === ANY_TOOLS || fits(entry));
    const key = found?.[0] ?? core.filter((name) => active.has(name)).join(" ");
    this.baseline = this.baselines.get(key) ?? new Map<string, boolean>();
    this.baselines.delete(key);
    this.baselines.set(key, this.baseline);
  }

  /** Calls `setActiveTools` once at most, and returns the tools that it activated. */
  apply(pi: ExtensionAPI, tools: readonly ToolInfo[], verdicts: ReadonlyMap<string, Verdict>): string[] {
    const { baseline, declared, overridden } = this;
    const before = new Set(pi.getActiveTools());
    const active = new Set(before);
    const masked = new Map<string, string>();
    const set = (name: string, on: boolean): void => void (on ? active.add(name) : active.delete(name));
    const override = (name: string, on: boolean): void => {
      if (active.has(name) !== on && !overridden.has(name) && !baseline.has(name)) baseline.set(name, !on);
      if (active.has(name) !== on || baseline.has(name)) overridden.add(name);
      set(name, on);
    };

    for (const tool of tools) {
      const { name } = tool;
      const verdict = verdicts.get(name);
      if (verdict?.kind === "mask") {
        masked.set(name, verdict.refusal);
        // If tool_search activated it while it was masked, that is no state to go back to.
        if (this.masked.has(name) && !isDeclarable(tool)) set(name, false);
        else override(name, false);
      } else if (verdict && baseline.get(name) !== true) {
        if (!declared.has(name)) override(name, true);
      } else if (overridden.has(name) || baseline.has(name)) {
        set(name, this.isActiveByItself(name));
        baseline.delete(name);
        overridden.delete(name);
      }
      if (verdict?.kind === "declare") declared.add(name);
      else declared.delete(name);
    }

    this.masked = masked;
    const added = [...active].filter((name) => !before.has(name));
    if (added.length > 0 || active.size !== before.size) pi.setActiveTools([...active]);
    return added;
  }

  /** Has the next `apply` activate these again, even if another extension has deactivated them since. */
  declareAgain(names: Iterable<string>): void {
    for (const name of names) this.declared.delete(name);
  }

  /** Whether a tool would be active if we left it alone. A core tool that a mode may want off counts as inactive. */
  isActiveByItself(name: string): boolean {
    const known = this.baseline.get(name);
    if (known !== undefined || !this.overridden.has(name)) return known ?? this.active.has(name);
    return CORE_TOOLS.includes(name)
      ? this.active.has(name) && !this.declared.has(name)
      : this.wasActive(name) === true;
  }

  /** Whether a tool is inactive only because of us. */
  wasDeactivated(name: string): boolean {
    return this.masked.has(name) && this.wasActive(name) === true;
  }

  /** Whether a tool is active only because of us. */
  wasActivated(name: string): boolean {
    return this.declared.has(name) && this.wasActive(name) === false;
  }

  /** Whether an inactive tool comes back once the core tools are as they were when we masked it. */
  isPending(name: string): boolean {
    return !this.masked.has(name) && this.wasActive(name) === true;
  }

  private wasActive(name: string): boolean | undefined {
    return [...this.baselines.values()].findLast((baseline) => baseline.has(name))?.get(name);
  }
}
