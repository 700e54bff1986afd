import type { MenuSection } from "@pi-consort/contracts";
import { checkbox, type PickerItem, type PickerSource } from "@pi-consort/kit/picker";
import { count, oneLine } from "@pi-consort/kit/text";
import { switchTargets } from "./actions.ts";
import { activeTokens, formatCost, listTargets, type Session, type Target } from "./targets.ts";

export function formatTotal({ pi, registry }: Session): string {
  return `${registry.choices.mode.allowlist ? "focus · " : ""}~${count(activeTokens(pi), "token")} per request`;
}

const isUnavailable = ({ block }: Target): boolean => block?.kind === "unavailable";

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
  };
}

export function pickerSource(session: Session): PickerSource<ReturnType<typeof toPickerItem>> {
  let summary = "";
  return {
    title: "Toolsets",
    summary: () => summary,
    load() {
      const targets = listTargets(session).sort((a, b) => Number(isUnavailable(a)) - Number(isUnavailable(b)));
      summary = formatTotal(session);
      return targets.map(toPickerItem);
    },
    toggle: ({ target }) => switchTargets(session, [target], target.state === false),
  };
}

/** Ids and counts only, since it may reach the model. */
export function formatList(session: Session): string {
  const targets = listTargets(session);
  const names = targets.map(
    (target) => `${target.kind === "tool" ? "  " : ""}${checkbox(toPickerItem(target))}${oneLine(target.id)}`,
  );
  const width = Math.min(40, Math.max(0, ...names.map((name) => name.length)));
  const lines = targets.map((target, index) => `${names[index]?.padEnd(width) ?? ""}  ${formatCost(target)}`);
  return [`Toolsets (${formatTotal(session)})`, ...lines].join("\n");
}

export function menuSection(session: Session): MenuSection {
  const toggles = listTargets(session)
    .filter((target) => target.kind !== "tool" && !isUnavailable(target))
    .map((target) => ({
      id: target.id,
      label: target.label,
      description: target.description,
      hint: formatCost(target),
      checked: target.state !== false,
      run: () => switchTargets(session, [target], target.state === false),
    }));
  const more = { id: "/toolsets", label: "/toolsets", description: "Switch single tools too", command: "toolsets" };
  return { title: "Toolsets", items: [...toggles, more] };
}
