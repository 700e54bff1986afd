import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { didYouMean } from "@pi-consort/kit/commands/nearest";
import { pick } from "@pi-consort/kit/picker";
import { type Report, report } from "@pi-consort/kit/commands/report";
import { cut, messageOf, quoted } from "@pi-consort/session-model/text";
import { usage, withUsage } from "@pi-consort/kit/commands/usage";
import { matchesPattern } from "../policy/catalog.ts";
import { withRequirements } from "../policy/requirements.ts";
import { unavailableReason } from "../policy/spec.ts";
import { focusOn, keepPattern, LOCKED_TEXT, setTargets, type Setting } from "./actions.ts";
import { noteChanges, readStates, TOOLS_SUBJECT } from "./changes.ts";
import { VERBS } from "./completion.ts";
import { clearDefaults, saveDefaults, showDefaults } from "./defaults.ts";
import { deleteProfile, formatProfiles, saveProfile, useProfile } from "./profiles.ts";
import { findTargets, listTargets, type Session, type Target } from "./targets.ts";
import { formatList, pickerSource, runAndDescribe } from "./views.ts";

export { noteTreeChanges, readBranchStates } from "./changes.ts";
export { complete } from "./completion.ts";
export { menuSection } from "./menu.ts";
export { startWithProfile } from "./profiles.ts";

const SYNTAX =
  "/toolsets [list | enable NAME… | disable NAME… | on-demand NAME… | focus NAME… | focus off | reset | " +
  "save [project] | defaults [clear [project]] | profile [save|delete] NAME | profile list | help]";

const SETTINGS = new Map<string, Setting>([
  ["enable", "on"],
  ["disable", "off"],
  ["on-demand", "on demand"],
]);

function formatHelp(): string {
  const verbs = VERBS.map(({ word, description }) => `${word.padEnd(11)}${description}`);
  const names = "A NAME is a toolset, a source, a tool, or a pattern such as tracker_*.";
  return withUsage({ text: [...verbs, names].join("\n") }, SYNTAX).text;
}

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

/** Names an unavailable toolset. The library would throw, but an error's text may not go into the transcript. */
function refuseUnavailable({ registry: { catalog } }: Session, targets: readonly Target[]): Report | undefined {
  const specs = targets.flatMap(({ kind, name }) => (kind === "toolset" ? (catalog.specs.get(name) ?? []) : []));
  for (const spec of specs.flatMap((root) => [...withRequirements(catalog.specs, root).values()])) {
    const detail = unavailableReason(spec);
    if (detail) return { text: `Nothing changed. The toolset ${spec.id} is unavailable now.`, detail, level: "error" };
  }
  return undefined;
}

/** A toolset is switched as a whole, so a pattern that matches only some of its tools can't be followed. */
function refuseSplit(all: readonly Target[], pattern: string, found: readonly Target[]): Report | undefined {
  const split = all.find(
    (one) =>
      one.kind === "toolset" && !found.includes(one) && one.tools.some(({ name }) => matchesPattern(pattern, name)),
  );
  const text = `Nothing changed. That matches only some tools of the toolset ${split?.id ?? ""}, which is switched as a whole.`;
  return split && { text, level: "error" };
}

/** A pattern passes over what can't go on, and `on-demand` with a pattern leaves off what is off. */
function narrowMatches(session: Session, found: Target[], setting: Setting): Target[] {
  if (setting === "off") return found;
  if (setting === "on demand") return found.filter(({ state }) => state !== false);
  const available = found.filter((target) => !refuseUnavailable(session, [target]));
  return available.length > 0 ? available : found;
}

function changeTargets(
  session: Session,
  names: string[],
  setting: Setting,
  act: (targets: Target[]) => Report,
): Report {
  const all = listTargets(session);
  const targets = new Set<Target>();
  const whole = names.join(" ");
  for (const name of all.some(({ id }) => id === whole) ? [whole] : names) {
    const found = findTargets(all, name);
    const split = name.includes("*") && refuseSplit(all, name, found);
    if (split) return split;
    if (found.length === 0) return refuseUnknown(session, name, all);
    for (const target of name.includes("*") ? narrowMatches(session, found, setting) : found) targets.add(target);
  }
  return (setting === "off" ? undefined : refuseUnavailable(session, [...targets])) ?? act([...targets]);
}

function applySetting(session: Session, targets: Target[], names: string[], setting: Setting): Report {
  const result = runAndDescribe(session, () => {
    setTargets(session, targets, setting);
    for (const pattern of names.filter((name) => name.includes("*"))) keepPattern(session, pattern, setting);
  });
  const hasNoLoader = setting === "on demand" && session.registry.loader?.isRefused;
  if (!hasNoLoader) return result;
  const why = "Tools on demand stay declared: your flags leave out load_tools, or another extension has that name.";
  return { text: `${result.text}\n${why}`, level: "warning" };
}

/** Points to the way back when the tools that stay off are off by a saved default. */
function withDefaultsHint({ registry }: Session, note: string): string {
  const keepsOff = Object.values(registry.choices.defaults).some(({ enabled }) => !enabled);
  return keepsOff ? `${note} Saved defaults keep some tools off; see /toolsets defaults.` : note;
}

async function runVerb(
  session: Session,
  [typedVerb = "", ...names]: string[],
  ctx: ExtensionCommandContext,
): Promise<Report> {
  const { pi, registry } = session;
  const verb = typedVerb.toLowerCase();
  const line = [verb, ...names].join(" ").toLowerCase();
  const scope = line.endsWith(" project") ? "project" : "global";
  const last = names.at(-1) ?? "";
  if (/^(help|--help|-h|profile help)$/.test(line)) return { text: formatHelp() };
  if (line === "list") return { text: formatList(session) };
  if (line === "defaults") return showDefaults(session, ctx);
  if (/^defaults clear( global| project)?$/.test(line)) return clearDefaults(session, scope, ctx);
  if (line === "reset" || line === "profile off") {
    registry.setDefaults(await registry.readDefaults(pi, ctx));
    return runAndDescribe(session, () => registry.reset(pi), withDefaultsHint(session, "The defaults count again."));
  }
  if (line === "profile" || line === "profile list") return { text: formatProfiles(session) };
  if (/^profile delete \S+$/.test(line)) return deleteProfile(session, last);
  if (/^profile (?!save$|delete$)\S+$/.test(line)) return useProfile(session, last);

  if (registry.state.isLocked) return { text: `Nothing changed. ${LOCKED_TEXT}`, level: "error" };
  if (/^profile save \S+$/.test(line)) return saveProfile(session, last);
  if (/^save( global| project)?$/.test(line)) return saveDefaults(session, scope, ctx);
  if (line === "focus off") {
    if (!registry.choices.mode.allowlist) return { text: "There is no focus to end." };
    const end = (): void => registry.setMode(pi, { mode: registry.choices.modeBeforeAllowlist });
    return runAndDescribe(session, end, withDefaultsHint(session, "The focus has ended."));
  }
  if (verb === "focus" && names.length > 0) {
    return changeTargets(session, names, "on", (targets) =>
      runAndDescribe(session, () => focusOn(session, targets), "End the focus with /toolsets focus off."),
    );
  }
  const setting = SETTINGS.get(verb);
  if (setting && names.length > 0)
    return changeTargets(session, names, setting, (targets) => applySetting(session, targets, names, setting));
  return usage(SYNTAX, verb);
}

export async function runCommand(session: Session, args: string, ctx: ExtensionCommandContext): Promise<void> {
  const { pi, registry } = session;
  if (!registry.context) await registry.restore(pi, ctx);
  const words = args.split(/[\s,]+/).filter(Boolean);
  if (words.length === 0) {
    const before = readStates(session);
    await pick(pi, ctx, { ...pickerSource(session), list: () => withUsage({ text: formatList(session) }, SYNTAX) });
    return noteChanges(session, before, ctx);
  }
  try {
    report(pi, ctx, { ...(await runVerb(session, words, ctx)), subject: TOOLS_SUBJECT });
  } catch (error) {
    report(pi, ctx, { text: "That did not work, and nothing changed.", detail: messageOf(error), level: "error" });
  }
}
