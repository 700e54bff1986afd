import type { ExtensionAPI, ToolInfo } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/session-model/record";
import type { Choices } from "../store/choices.ts";
import { isDeclarable } from "../policy/ungrouped-tools.ts";
import type { Verdict } from "../policy/verdicts.ts";
import { BASELINE_ENTRY } from "../store/entry-types.ts";

/** Brings Pi's active list in line with the verdicts, and touches no other tool. */
export class ActiveTools {
  /** What the model is told, by masked tool. */
  refusals: ReadonlyMap<string, string> = new Map();
  /** Whether each tool that we overrode was active before, so that it can go back to that. */
  private baseline = new Map<string, boolean>();
  /** The tools that we have activated. We do that only once, so that another extension may still deactivate them. */
  private readonly declared = new Set<string>();

  restore(choices: Choices): void {
    const stored = choices.entries.get(BASELINE_ENTRY);
    const entries = Object.entries(isRecord(stored) ? stored : {}).map(([name, was]) => [name, was === true] as const);
    this.baseline = new Map([...(choices.hasToolList ? [] : this.baseline), ...entries]);
    this.refusals = new Map();
    this.declared.clear();
  }

  /** Pi's transcript records only the masked list, so a reload or resume would forget what to go back to. */
  storeBaseline(pi: ExtensionAPI, choices: Choices, worthKeeping: (name: string) => boolean): void {
    const kept = Object.fromEntries([...this.baseline].filter(([name]) => worthKeeping(name)));
    const stored = choices.entries.get(BASELINE_ENTRY) ?? {};
    if (JSON.stringify(kept) !== JSON.stringify(stored)) choices.append(pi, BASELINE_ENTRY, kept);
  }

  /** Whether a tool is inactive only because of us. */
  wasDeactivated(name: string): boolean {
    return this.baseline.get(name) === true && this.refusals.has(name);
  }

  /** Whether a tool is active only because of us. */
  wasActivated(name: string): boolean {
    return this.baseline.get(name) === false && this.declared.has(name);
  }

  /** Whether a tool would be active if we left it alone. */
  isActiveByItself(name: string, active: ReadonlySet<string>): boolean {
    return this.baseline.get(name) ?? active.has(name);
  }

  /** Has the next `apply` activate these again, even if another extension has deactivated them since. */
  declareAgain(names: Iterable<string>): void {
    for (const name of names) this.declared.delete(name);
  }

  /** Calls `setActiveTools` once at most, and returns the tools that it activated. */
  apply(pi: ExtensionAPI, tools: readonly ToolInfo[], verdicts: ReadonlyMap<string, Verdict>): string[] {
    const before = new Set(pi.getActiveTools());
    const active = new Set(before);
    const refusals = new Map<string, string>();
    const set = (name: string, on: boolean): void => void (on ? active.add(name) : active.delete(name));
    const override = (name: string, on: boolean): void => {
      if (active.has(name) !== on && !this.baseline.has(name)) this.baseline.set(name, !on);
      set(name, on);
    };

    for (const tool of tools) {
      const { name } = tool;
      const verdict = verdicts.get(name);
      if (verdict?.kind === "declare") {
        if (!this.declared.has(name)) override(name, true);
        this.declared.add(name);
        continue;
      }
      this.declared.delete(name);
      if (verdict) {
        refusals.set(name, verdict.refusal);
        // If tool_search activated it while it was masked, that is no state to go back to.
        if (this.refusals.has(name) && !isDeclarable(tool)) set(name, false);
        else override(name, false);
      } else if (this.baseline.has(name)) {
        set(name, this.baseline.get(name) === true);
        this.baseline.delete(name);
      }
    }

    this.refusals = refusals;
    const added = [...active].filter((name) => !before.has(name));
    if (added.length > 0 || active.size !== before.size) pi.setActiveTools([...active]);
    return added;
  }
}
