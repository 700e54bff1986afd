// Says what a change did to the tools.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { emit, REPORT_CHANNEL } from "@pi-consort/contracts";
import { report, tell } from "@pi-consort/kit/commands/report";
import { oneLine } from "@pi-consort/session-model/text";
import { NOTE_ENTRY } from "../store/entry-types.ts";
import { listTargets, type Session, type Target } from "./targets.ts";

/** Of each report that says which tools are on. */
export const TOOLS_SUBJECT = "toolsets";
const MAX_NAMED = 12;
const PENDING = "Off until another extension's mode ends, or you enable it";
const STATES = ["On", "On demand", "Loaded", "Off", PENDING] as const;

type State = (typeof STATES)[number];
/** Of each toolset and single tool, by id. */
export type States = ReadonlyMap<string, State>;

function stateOf({ registry }: Session, { kind, name, state, demand }: Target): State {
  if (state === false) return kind === "tool" && registry.activeTools.isPending(name) ? PENDING : "Off";
  return demand === "waiting" ? "On demand" : demand === "loaded" ? "Loaded" : "On";
}

export function readStates(session: Session): States {
  return new Map(
    listTargets(session).flatMap((one) => (one.kind === "source" ? [] : [[one.id, stateOf(session, one)]])),
  );
}

/** Such as "On: grep. Off: bash, edit." */
export function formatStates(states: Iterable<readonly [string, State]>): string {
  const byState = Map.groupBy(states, ([, state]) => state);
  return STATES.flatMap((state) => {
    const ids = byState.get(state)?.map(([id]) => oneLine(id)) ?? [];
    const more = ids.length > MAX_NAMED ? ` and ${ids.length - MAX_NAMED} more` : "";
    return ids.length > 0 ? `${state}: ${ids.slice(0, MAX_NAMED).join(", ")}${more}.` : [];
  }).join(" ");
}

/** Empty if nothing changed. */
export function describeChanges(session: Session, before: States): string {
  return formatStates([...readStates(session)].filter(([id, state]) => state !== before.get(id)));
}

/** An entry, since in the terminal each notification replaces the one before it, and `/tree` clears them. */
function leaveLine({ pi }: Session, text: string): void {
  pi.appendEntry(NOTE_ENTRY, text);
  emit(pi.events, REPORT_CHANNEL, { text, level: "info", subject: TOOLS_SUBJECT });
}

/** Leaves a line for what the picker or the menu changed. */
export function noteChanges(session: Session, before: States, ctx: ExtensionContext): void {
  const changes = describeChanges(session, before);
  if (!changes) return;
  const text = `Tools changed. ${changes}`;
  if (ctx.mode === "tui") leaveLine(session, text);
  else report(session.pi, ctx, { text, subject: TOOLS_SUBJECT });
}

export interface BranchStates {
  states: States;
  /** The ids of the single tools that no choice here decides. */
  unmanaged: ReadonlySet<string>;
}

export function readBranchStates(session: Session): BranchStates {
  const states = readStates(session);
  const { verdicts, loaded } = session.registry.state.resolution;
  const tools = listTargets(session).filter(
    ({ kind, name }) => kind === "tool" && !verdicts.has(name) && !loaded.has(name),
  );
  return { states, unmanaged: new Set(tools.map(({ id }) => id)) };
}

/** Pi also puts back the branch's other tools, but the extension that owns one may switch it again before any request. */
export function noteTreeChanges(session: Session, before: BranchStates, ctx: ExtensionContext): void {
  const { states, unmanaged } = readBranchStates(session);
  const changes = formatStates(
    [...states].filter(
      ([id, state]) => state !== before.states.get(id) && !(unmanaged.has(id) && before.unmanaged.has(id)),
    ),
  );
  if (!changes) return;
  const text = `This branch has other tools. ${changes}`;
  if (ctx.mode === "tui") leaveLine(session, text);
  else tell(ctx, text);
}
