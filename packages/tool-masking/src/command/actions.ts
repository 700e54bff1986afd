import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { planEnable } from "../policy/requirements.ts";
import { BUILT_IN, findSourceChoice, findToolChoice, sourceOf } from "../policy/ungrouped-tools.ts";
import { readSetAside, storeSetAside } from "../store/set-aside.ts";
import { sourceKey, toolKey } from "../store/entry-types.ts";
import { settingsPath } from "../store/settings-paths.ts";
import { writeSettings } from "../store/write-settings.ts";
import type { SettingsScope, ToolsetDefaults } from "../types.ts";
import { listTargets, type Session, type Target } from "./targets.ts";

const ofKind = (targets: readonly Target[], kind: Target["kind"]): Target[] =>
  targets.filter((target) => target.kind === kind);

/** All or nothing. A source that goes on gives back the tools that it had, not all that it has. */
export function switchTargets(session: Session, targets: readonly Target[], enabled: boolean): void {
  const { pi, registry } = session;
  const sources = ofKind(targets, "source");
  const ungrouped = new Map<string, boolean | undefined>();
  const setAside = new Map<Target, string[]>();
  for (const source of sources) {
    const wasOff = findSourceChoice(registry.choices, source.tools)?.enabled === false;
    const switchedSingly = (on: boolean): string[] =>
      source.tools.flatMap((tool) => {
        const choice = findToolChoice(registry.choices, tool);
        return choice?.single && choice.enabled === on ? tool.name : [];
      });
    ungrouped.set(sourceKey(source.name), enabled);
    if (!enabled) {
      for (const name of switchedSingly(true)) ungrouped.set(toolKey(name), undefined);
      if (source.state !== false) setAside.set(source, switchedSingly(true));
    } else if (wasOff)
      for (const name of readSetAside(registry.choices, source.tools)) ungrouped.set(toolKey(name), true);
    else for (const name of switchedSingly(false)) ungrouped.set(toolKey(name), undefined);
  }
  for (const { name } of ofKind(targets, "tool")) ungrouped.set(toolKey(name), enabled);
  registry.toggle(pi, { enabled, toolsets: ofKind(targets, "toolset").map(({ name }) => name), ungrouped });
  for (const [source, names] of setAside) storeSetAside(pi, registry.choices, source, names);

  // A source that never had a tool on would stay off, so all of its tools go on.
  const stillOff = ofKind(enabled && sources.length > 0 ? listTargets(session) : [], "source")
    .filter(({ id, state }) => state === false && sources.some((source) => source.id === id))
    .flatMap(({ tools }) => tools.map(({ name }) => [toolKey(name), true] as const));
  if (stillOff.length > 0) registry.toggle(pi, { enabled, toolsets: [], ungrouped: new Map(stillOff) });
}

/** Leaves only the targets on. Pi's own tools stay as they are, unless a target is one of them. */
export function focusOn({ pi, registry }: Session, targets: readonly Target[]): void {
  const toolsets = planEnable(
    registry.catalog.specs,
    ofKind(targets, "toolset").map(({ name }) => name),
  );
  const tools = ofKind(targets, "tool").flatMap((target) => target.tools);
  const sources = ofKind(targets, "source").map(({ name }) => name);
  const others: Record<string, boolean> = {};
  if (tools.some((tool) => sourceOf(tool) === BUILT_IN) && !sources.includes(BUILT_IN)) {
    // codemode and tool_search stay, since they are the way to other targets.
    const builtIns = pi.getAllTools().filter((tool) => sourceOf(tool) === BUILT_IN && !tool.reachesTools);
    for (const { name } of builtIns) others[toolKey(name)] = false;
  }
  for (const { name } of ofKind(targets, "source").flatMap((source) => source.tools)) {
    const chosen = registry.choices.chosen(toolKey(name)) ?? registry.choices.defaults[toolKey(name)]?.enabled;
    if (chosen === false || (chosen && registry.activeTools.wasActivated(name))) others[toolKey(name)] = chosen;
  }
  for (const key of [...sources.map(sourceKey), ...tools.map(({ name }) => toolKey(name))]) others[key] = true;
  registry.setMode(pi, { mode: "allowlist", allowlist: toolsets.map(({ id }) => id), others });
}

export interface Saved {
  path: string;
  entries: number;
  /** Built-ins that are on by choice, which no default can repeat. */
  unsaved: string[];
}

/** Makes the present state the default for new sessions. */
export function saveDefaults(session: Session, scope: SettingsScope, ctx: ExtensionContext): Saved {
  const { catalog, choices, wanted, activeTools, folders } = session.registry;
  const entries: ToolsetDefaults = {};
  const unsaved: string[] = [];
  for (const { id, persistKey } of catalog.specs.values()) entries[persistKey] = { enabled: wanted.has(id) };
  for (const { name: source, tools } of ofKind(listTargets(session), "source")) {
    const whole = findSourceChoice(choices, tools);
    if (whole) entries[sourceKey(source)] = { enabled: whole.enabled };
    for (const tool of tools) {
      const { name } = tool;
      const own = findToolChoice(choices, tool);
      // An older default for the tool would outrank the new one for its source.
      const needsOwnDefault = own?.single || own?.enabled !== whole?.enabled || toolKey(name) in choices.defaults;
      if (own && needsOwnDefault) entries[toolKey(name)] = { enabled: own.enabled };
      if (source === BUILT_IN && own?.enabled && activeTools.wasActivated(name)) unsaved.push(name);
    }
  }
  const path = settingsPath(scope, folders, ctx.cwd);
  if (Object.keys(entries).length > 0) writeSettings(path, entries);
  return { path, entries: Object.keys(entries).length, unsaved };
}
