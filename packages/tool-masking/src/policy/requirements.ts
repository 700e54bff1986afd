// What follows from the `requires` of toolsets.
import { unavailableReason } from "./spec.ts";
import type { ToolsetSpec } from "../types.ts";

export type Specs = ReadonlyMap<string, ToolsetSpec>;
type Edges = (id: string) => readonly string[];

/** Why a toolset is off. */
export type Block = { kind: "off" } | { kind: "unavailable"; reason: string } | { kind: "requires"; id: string };

function requirementsIn(specs: Specs): Edges {
  return (id) => specs.get(id)?.requires ?? [];
}

function dependentsIn(specs: Specs): Edges {
  const dependents = new Map<string, string[]>();
  for (const { id, requires } of specs.values()) {
    for (const required of requires ?? []) {
      if (!dependents.get(required)?.push(id)) dependents.set(required, [id]);
    }
  }
  return (id) => dependents.get(id) ?? [];
}

/** The roots and all that they lead to, farthest first. Throws on a cycle. */
function cascade(roots: readonly string[], edges: Edges): string[] {
  const done = new Set<string>();
  const path = new Set<string>();
  const visit = (id: string): void => {
    if (done.has(id)) return;
    if (path.has(id)) {
      const cycle = [...path].slice([...path].indexOf(id));
      throw new Error(`Toolsets require each other in a cycle: ${[...cycle, id].join(" → ")}.`);
    }
    path.add(id);
    edges(id).forEach(visit);
    path.delete(id);
    done.add(id);
  };
  roots.forEach(visit);
  return [...done];
}

/** What must go on with the roots. Throws if any of it can't. */
export function planEnable(specs: Specs, roots: readonly string[]): ToolsetSpec[] {
  const plan = cascade(roots, requirementsIn(specs)).flatMap((id) => specs.get(id) ?? []);
  for (const spec of plan) {
    const unknown = spec.requires?.find((id) => !specs.has(id));
    if (unknown) throw new Error(`Toolset "${spec.id}" requires the unknown toolset "${unknown}".`);
    const reason = unavailableReason(spec);
    if (reason) throw new Error(`Toolset "${spec.id}" is unavailable: ${reason}`);
  }
  return plan;
}

/** What must go off with the roots. */
export function planDisable(specs: Specs, roots: readonly string[]): ToolsetSpec[] {
  return cascade(roots, dependentsIn(specs)).flatMap((id) => specs.get(id) ?? []);
}

/** One toolset and all that it requires. */
export function withRequirements(specs: Specs, root: ToolsetSpec): Specs {
  const found = new Map([[root.id, root]]);
  for (const { requires } of found.values()) {
    for (const spec of requires?.flatMap((id) => specs.get(id) ?? []) ?? []) found.set(spec.id, spec);
  }
  return found;
}

/** Every toolset that is off, and why. One is on if it is wanted and available, and all that it requires is on. */
export function findBlocks(specs: Specs, wanted: ReadonlySet<string>): Map<string, Block> {
  const blocks = new Map<string, Block>();
  for (const spec of specs.values()) {
    const reason = unavailableReason(spec);
    const unknown = spec.requires?.find((id) => !specs.has(id));
    if (reason) blocks.set(spec.id, { kind: "unavailable", reason });
    else if (unknown) blocks.set(spec.id, { kind: "requires", id: unknown });
    else if (!wanted.has(spec.id)) blocks.set(spec.id, { kind: "off" });
  }
  const dependents = dependentsIn(specs);
  // A Map's iterator also visits what is added on the way.
  for (const id of blocks.keys()) {
    for (const dependent of dependents(id)) if (!blocks.has(dependent)) blocks.set(dependent, { kind: "requires", id });
  }
  return blocks;
}
