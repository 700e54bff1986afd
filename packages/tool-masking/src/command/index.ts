import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { canShowPicker } from "@pi-consort/kit/editor";
import { didYouMean } from "@pi-consort/kit/nearest";
import { pick } from "@pi-consort/kit/picker";
import { type Report, report } from "@pi-consort/kit/report";
import { count, cut, messageOf, quoted } from "@pi-consort/kit/text";
import { usage, withUsage } from "@pi-consort/kit/usage";
import { withRequirements } from "../policy/requirements.ts";
import { loadDefaults, restore } from "../store/restore.ts";
import { unavailableReason } from "../policy/spec.ts";
import { focusOn, saveDefaults, switchTargets } from "./actions.ts";
import { findTargets, listTargets, type Session, type Target } from "./targets.ts";
import { formatList, pickerSource, formatTotal } from "./views.ts";

export { complete } from "./completion.ts";
export { menuSection } from "./views.ts";

const SYNTAX = "/toolsets [list | enable NAME… | disable NAME… | focus NAME… | focus off | reset | save [project]]";
const MOST_NAMED = 12;

function refuseUnknown({ registry }: Session, name: string, targets: readonly Target[]): Report {
  const owner = registry.catalog.owners.get(name.replace(/^tool:/, ""));
  const text = owner
    ? `Nothing changed. That tool belongs to the toolset ${owner.id}; switch that instead.`
    : "Nothing changed. There is no such toolset, source or tool; see /toolsets list.";
  const ids = targets.map(({ id }) => id);
  const withPrefix = ids.find((id) => id.endsWith(`.${name}`));
  const hint = didYouMean(withPrefix ?? name, ids);
  return { text, detail: owner ? undefined : `${quoted(cut(name, 80))} is unknown.${hint}`, level: "error" };
}

/** Runs a change, and says what it switched, cascades included. */
function runAndDescribe(session: Session, change: () => void, note = ""): Report {
  const before = new Map(listTargets(session).map(({ id, state }) => [id, state]));
  change();
  const changed = listTargets(session).filter(({ kind, id, state }) => kind !== "source" && state !== before.get(id));
  const clause = (label: string, state: boolean): string[] => {
    const ids = changed.filter((target) => target.state === state).map(({ id }) => id);
    const more = ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : "";
    return ids.length > 0 ? [`${label}: ${ids.slice(0, MOST_NAMED).join(", ")}${more}.`] : [];
  };
  const clauses = changed.length > 0 ? [...clause("On", true), ...clause("Off", false)] : ["No tool changed."];
  return { text: [...clauses, note, `(${formatTotal(session)})`].filter(Boolean).join(" ") };
}

/** Names an unavailable toolset. The library would throw, but an error's text may not go into the transcript. */
function refuseUnavailable({ registry: { catalog } }: Session, targets: readonly Target[]): Report | undefined {
  const specs = targets.flatMap(({ kind, name }) => (kind === "toolset" ? (catalog.specs.get(name) ?? []) : []));
  for (const spec of specs.flatMap((root) => [...withRequirements(catalog.specs, root).values()])) {
    const detail = unavailableReason(spec);
    if (detail) return { text: `Nothing changed. The toolset ${spec.id} is unavailable now.`, detail, level: "error" };
  }
  return undefined;
}

function changeTargets(
  session: Session,
  names: string[],
  on: boolean,
  act: (targets: Target[]) => void,
  note?: string,
): Report {
  const all = listTargets(session);
  const targets: Target[] = [];
  const whole = names.join(" ");
  for (const name of all.some(({ id }) => id === whole) ? [whole] : names) {
    const found = findTargets(all, name);
    if (found.length === 0) return refuseUnknown(session, name, all);
    targets.push(...found);
  }
  const refusal = on ? refuseUnavailable(session, targets) : undefined;
  return refusal ?? runAndDescribe(session, () => act(targets), note);
}

async function save(session: Session, project: boolean, ctx: ExtensionCommandContext): Promise<Report> {
  if (project && !ctx.isProjectTrusted()) {
    return { text: "Nothing was saved: this project is not trusted, so Pi would ignore its settings.", level: "error" };
  }
  const { pi, registry } = session;
  const { path, entries, unsaved } = saveDefaults(session, project ? "project" : "global", ctx);
  if (entries === 0) return { text: "There is nothing to save: no toolset is declared, and no tool was switched." };
  registry.choices.defaults = await loadDefaults(pi, ctx, registry);
  const scope = project
    ? "this project. From the next start they count only if you trust it; see /trust"
    : "all projects";
  const note = unsaved.length > 0 ? ` To start with ${unsaved.join(", ")} on, use Pi's defaultTools setting.` : "";
  return {
    text: `Saved ${count(entries, "default")} for ${scope}.${note}`,
    detail: path,
  };
}

async function runVerb(
  session: Session,
  [typedVerb = "", ...names]: string[],
  ctx: ExtensionCommandContext,
): Promise<Report> {
  const { pi, registry } = session;
  const verb = typedVerb.toLowerCase();
  const line = [verb, ...names].join(" ").toLowerCase();
  if (line === "list") return { text: formatList(session) };
  if (line === "save" || line === "save global" || line === "save project")
    return save(session, line === "save project", ctx);
  if (line === "reset") {
    registry.choices.defaults = await loadDefaults(pi, ctx, registry);
    return runAndDescribe(session, () => registry.reset(pi), "The defaults count again.");
  }
  if (line === "focus off") {
    if (!registry.choices.mode.allowlist) return { text: "There is no focus to end." };
    return runAndDescribe(
      session,
      () => registry.setMode(pi, { mode: registry.choices.modeBeforeAllowlist }),
      "The focus has ended.",
    );
  }
  if (verb === "focus" && names.length > 0) {
    const note = "End the focus with /toolsets focus off.";
    return changeTargets(session, names, true, (targets) => focusOn(session, targets), note);
  }
  if ((verb === "enable" || verb === "disable") && names.length > 0) {
    const on = verb === "enable";
    return changeTargets(session, names, on, (targets) => switchTargets(session, targets, on));
  }
  return usage(SYNTAX, verb);
}

export async function runCommand(session: Session, args: string, ctx: ExtensionCommandContext): Promise<void> {
  const { pi, registry } = session;
  if (!registry.context) await restore(pi, ctx, registry);
  const words = args.split(/[\s,]+/).filter(Boolean);
  if (words.length === 0) {
    if (canShowPicker(pi, ctx)) await pick(ctx, pickerSource(session));
    else report(pi, ctx, withUsage({ text: formatList(session) }, SYNTAX));
    return;
  }
  try {
    report(pi, ctx, await runVerb(session, words, ctx));
  } catch (error) {
    report(pi, ctx, { text: "That did not work, and nothing changed.", detail: messageOf(error), level: "error" });
  }
}
