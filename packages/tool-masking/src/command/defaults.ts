import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Report } from "@pi-consort/kit/commands/report";
import { count } from "@pi-consort/session-model/text";
import { isOnDemand, listWiderKeys, readOnDemand } from "../policy/on-demand.ts";
import { coversName, listPatterns, listPatternsIn, PATTERN_KEYS } from "../policy/patterns.ts";
import { findSourceChoice, findToolChoice } from "../policy/ungrouped-tools.ts";
import type { Choices } from "../store/choices.ts";
import { onDemandKey, sourceKey, toolKey } from "../store/entry-types.ts";
import { readSettings } from "../store/read-settings.ts";
import { settingsPath, trustedScopes } from "../store/settings-files.ts";
import { clearSettings, writeSettings } from "../store/write-settings.ts";
import type { SettingsScope, ToolsetDefaults } from "../types.ts";
import { formatStates } from "./changes.ts";
import { listTargets, type Session, type Target } from "./targets.ts";
import { runAndDescribe } from "./views.ts";

const SCOPE_NAMES = { global: "all projects", project: "this project" };

/** The entries that give a new session the same tools. What is loaded is on demand again there. */
export function captureChoices(session: Session, choices: Choices): ToolsetDefaults {
  const { registry } = session;
  const entries: ToolsetDefaults = {};
  const active = new Set(session.pi.getActiveTools());
  const putOnDemand = (key: string, enabled: boolean, inherited = false): boolean => {
    if (enabled !== inherited || key in choices.defaults) entries[key] = { enabled };
    return enabled;
  };
  const demandPatterns = listPatterns(choices, "demand").map(PATTERN_KEYS.demand);
  for (const key of [...listPatterns(choices, "switch").map(PATTERN_KEYS.switch), ...demandPatterns]) {
    const enabled = choices.chosen(key) ?? choices.defaults[key]?.enabled;
    if (enabled !== undefined) entries[key] = { enabled };
  }
  for (const spec of registry.catalog.specs.values()) {
    const enabled =
      choices === registry.choices || !registry.choices.mode.allowlist
        ? registry.state.wanted.has(spec.id)
        : choices.resolve(spec);
    entries[spec.persistKey] = { enabled };
    const key = onDemandKey("toolset", spec.id);
    putOnDemand(key, readOnDemand(choices, [key]));
  }
  for (const { name: source, tools } of listTargets(session).filter(({ kind }) => kind === "source")) {
    const whole = findSourceChoice(choices, tools);
    if (whole) entries[sourceKey(source)] = { enabled: whole.enabled };
    const key = onDemandKey("source", source);
    putOnDemand(key, readOnDemand(choices, [key]), choices.chosen(key) === false && demandPatterns.length > 0);
    for (const tool of tools) {
      const { name } = tool;
      const own = findToolChoice(choices, tool);
      // An older default for the tool would outrank the new one for its source.
      const needsOwnDefault = own?.single || own?.enabled !== whole?.enabled || toolKey(name) in choices.defaults;
      const enabled = own?.single ? own.enabled : own?.enabled === true && registry.isReachable(tool, active);
      if (own && needsOwnDefault) entries[toolKey(name)] = { enabled };
      putOnDemand(
        onDemandKey("tool", name),
        isOnDemand(choices, tool),
        readOnDemand(choices, listWiderKeys(choices, tool)),
      );
    }
  }
  return entries;
}

/** Names the entries that are for something in this session, and counts the rest. */
function describeDefaults(session: Session, entries: ToolsetDefaults): string {
  const keyOf = ({ kind, name }: Target): string =>
    kind === "toolset"
      ? (session.registry.catalog.specs.get(name)?.persistKey ?? "")
      : (kind === "tool" ? toolKey : sourceKey)(name);
  const rest = new Set(Object.keys(entries));
  const [switching, demanding] = [listPatternsIn([...rest], "switch"), listPatternsIn([...rest], "demand")];
  const patternKeys = [...switching.map(PATTERN_KEYS.switch), ...demanding.map(PATTERN_KEYS.demand)];
  for (const key of patternKeys) rest.delete(key);
  const patterns = [
    ...switching.map((one) => `${one} (${entries[PATTERN_KEYS.switch(one)]?.enabled ? "on" : "off"})`),
    ...demanding.map((one) => `${one} (${entries[PATTERN_KEYS.demand(one)]?.enabled ? "" : "not "}on demand)`),
  ];
  const states = listTargets(session).flatMap((target) => {
    const { kind, name } = target;
    const keys = [keyOf(target), onDemandKey(kind, name)];
    if (keys.filter((key) => rest.delete(key)).length === 0) return [];
    const [enabled, ownDemand] = keys.map((key) => entries[key]?.enabled);
    const pattern = demanding.find((one) => coversName(one, kind, name));
    const onDemand = ownDemand ?? (pattern !== undefined && entries[PATTERN_KEYS.demand(pattern)]?.enabled);
    return [[target.id, enabled === false ? "Off" : onDemand ? "On demand" : "On"] as const];
  });
  return [
    formatStates(states),
    patterns.length > 0 && `${count(patterns.length, "pattern")}, also for later tools: ${patterns.join(", ")}.`,
    rest.size > 0 && `${rest.size} for tools that are not here.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Makes the present state the default for new sessions. */
export async function saveDefaults(session: Session, scope: SettingsScope, ctx: ExtensionContext): Promise<Report> {
  const project = scope === "project";
  if (project && !ctx.isProjectTrusted()) {
    return { text: "Nothing was saved: this project is not trusted, so Pi would ignore its settings.", level: "error" };
  }
  const { pi, registry } = session;
  const entries = captureChoices(session, registry.choices);
  const total = Object.keys(entries).length;
  if (total === 0) return { text: "There is nothing to save: no toolset is declared, and no tool was switched." };
  const path = settingsPath(scope, registry.folders, ctx.cwd);
  writeSettings(path, entries);
  registry.setDefaults(await registry.readDefaults(pi, ctx));
  const lines = [
    `Saved ${count(total, "default")} for ${SCOPE_NAMES[scope]}. ${describeDefaults(session, entries)}`,
    ...(project ? ["From the next start they count only if you trust it; see /trust."] : []),
    `Clear them with /toolsets defaults clear${project ? " project" : ""}.`,
  ];
  return { text: lines.join("\n"), detail: path };
}

export function showDefaults(session: Session, ctx: ExtensionContext): Report {
  const lines = trustedScopes(ctx).map((scope) => {
    const { defaults } = readSettings(settingsPath(scope, session.registry.folders, ctx.cwd));
    return `Defaults for ${SCOPE_NAMES[scope]}. ${describeDefaults(session, defaults) || "None."}`;
  });
  return { text: lines.join("\n") };
}

export async function clearDefaults(session: Session, scope: SettingsScope, ctx: ExtensionContext): Promise<Report> {
  const { pi, registry } = session;
  const path = settingsPath(scope, registry.folders, ctx.cwd);
  if (!clearSettings(path)) return { text: `No defaults are saved for ${SCOPE_NAMES[scope]}.` };
  const defaults = await registry.readDefaults(pi, ctx);
  const follow = (): void => {
    registry.setDefaults(defaults);
    registry.followChoices(pi);
  };
  const note = `Cleared the defaults for ${SCOPE_NAMES[scope]}. This session's own choices stay until /toolsets reset.`;
  return { ...runAndDescribe(session, follow, note), detail: path };
}
