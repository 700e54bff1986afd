import { checkbox } from "@pi-consort/contracts/prompt";
import type { PickerItem, PickerSource } from "@pi-consort/kit/picker";
import type { Report } from "@pi-consort/kit/commands/report";
import { count, oneLine } from "@pi-consort/session-model/text";
import { setTargets } from "./actions.ts";
import { describeChanges, readStates } from "./changes.ts";
import { activeTokens, formatCost, listTargets, type Session, type Target } from "./targets.ts";

function formatTotal({ pi, registry }: Session): string {
  return `${registry.choices.mode.allowlist ? "focus · " : ""}~${count(activeTokens(pi), "token")} per request`;
}

/** Runs a change, and says what it switched, cascades included. */
export function runAndDescribe(session: Session, change: () => void, note = ""): Report {
  const before = readStates(session);
  change();
  const changes = describeChanges(session, before) || "No tool changed.";
  return { text: [changes, note, `(${formatTotal(session)})`].filter(Boolean).join(" ") };
}

export function toggle(session: Session, target: Target): void {
  setTargets(session, [target], target.state === false ? "back on" : "off");
}

/** Adds a row for each tool of a toolset, so that a search finds it. The row switches the whole toolset. */
export function withMemberTools(targets: readonly Target[]): Target[] {
  return targets.flatMap((target) => [
    target,
    ...(target.kind === "toolset" ? target.tools : []).map(({ name }) => ({
      ...target,
      id: `${target.id} ${name}`,
      label: name,
      description: "Switches with the other tools of its toolset",
      isMember: true,
    })),
  ]);
}

export const isUnavailable = ({ block }: Target): boolean => block?.kind === "unavailable";

function toPickerItem(target: Target): PickerItem & { target: Target } {
  const { kind, id, label, description, state } = target;
  const group = isUnavailable(target) ? "Unavailable now" : kind === "toolset" ? "Toolsets" : "Other tools, by source";
  return {
    target,
    key: id,
    label,
    description,
    group,
    hint: formatCost(target),
    checked: state,
    nested: kind === "tool",
    searchOnly: target.isMember,
  };
}

export function pickerSource(session: Session): Omit<PickerSource<ReturnType<typeof toPickerItem>>, "list"> {
  let summary = "";
  return {
    title: "Toolsets",
    summary: () => summary,
    load() {
      const targets = listTargets(session).sort((a, b) => Number(isUnavailable(a)) - Number(isUnavailable(b)));
      summary = formatTotal(session);
      return withMemberTools(targets).map(toPickerItem);
    },
    toggle: ({ target }) => toggle(session, target),
  };
}

/** Ids and counts only, since it may reach the model. */
export function formatList(session: Session): string {
  const targets = listTargets(session);
  const names = targets.map(
    (target) => `${target.kind === "tool" ? "  " : ""}${checkbox(target.state)}${oneLine(target.id)}`,
  );
  const width = Math.min(40, Math.max(0, ...names.map((name) => name.length)));
  const lines = targets.map((target, index) => `${names[index]?.padEnd(width) ?? ""}  ${formatCost(target)}`);
  return [`Toolsets (${formatTotal(session)})`, ...lines].join("\n");
}
