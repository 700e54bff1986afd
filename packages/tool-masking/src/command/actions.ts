import { matchesPattern } from "../policy/catalog.ts";
import { isOnDemand, readOnDemand } from "../policy/on-demand.ts";
import { findPatternOff, listPatterns, PATTERN_KEYS } from "../policy/patterns.ts";
import { planEnable } from "../policy/requirements.ts";
import { BUILT_IN, findSourceChoice, findToolChoice, isBuiltIn, readSetAside } from "../policy/ungrouped-tools.ts";
import { onDemandKey, setAsideKey, sourceKey, toolKey } from "../store/entry-types.ts";
import { listTargets, type Session, type Target } from "./targets.ts";

const ofKind = (targets: readonly Target[], kind: Target["kind"]): Target[] =>
  targets.filter((target) => target.kind === kind);

/** All or nothing. A source that goes on gives back the tools that it had, not all that it has. */
function switchTargets(session: Session, targets: readonly Target[], enabled: boolean): void {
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
    else {
      // Without a choice of its own, a tool would follow its pattern.
      for (const name of switchedSingly(false))
        ungrouped.set(toolKey(name), findPatternOff(registry.choices, "tool", name) ? true : undefined);
    }
  }
  for (const { name } of ofKind(targets, "tool")) ungrouped.set(toolKey(name), enabled);
  registry.toggle(pi, { enabled, toolsets: ofKind(targets, "toolset").map(({ name }) => name), ungrouped });
  for (const [source, names] of setAside) {
    if (names.length + readSetAside(registry.choices, source.tools).length > 0)
      registry.choices.append(pi, setAsideKey(source.name), names);
  }

  // A source that never had a tool on would stay off, so all of its tools go on.
  const stillOff = ofKind(enabled && sources.length > 0 ? listTargets(session) : [], "source")
    .filter(({ id, state }) => state === false && sources.some((source) => source.id === id))
    .flatMap(({ tools }) => tools.map(({ name }) => [toolKey(name), true] as const));
  if (stillOff.length > 0) registry.toggle(pi, { enabled, toolsets: [], ungrouped: new Map(stillOff) });
}

function setOnDemand({ pi, registry }: Session, targets: readonly Target[], onDemand: boolean): void {
  const { choices } = registry;
  const stored = new Map<string, boolean | undefined>();
  for (const { kind, name, tools } of targets) {
    const key = onDemandKey(kind, name);
    const isNow =
      readOnDemand(choices, [key]) || (kind !== "toolset" && tools.some((tool) => isOnDemand(choices, tool)));
    if (!onDemand && !isNow) continue;
    if (kind === "source") for (const tool of tools) stored.set(onDemandKey("tool", tool.name), undefined);
    stored.set(key, onDemand);
  }
  if (stored.size > 0)
    registry.setOnDemand(pi, stored, new Set(targets.flatMap(({ tools }) => tools.map(({ name }) => name))));
}

export const LOCKED_TEXT = "Every tool is off until /toolsets profile NAME or /toolsets reset.";

/** `back on` leaves on demand what was. */
export type Setting = "on" | "back on" | "off" | "on demand";

export function setTargets(session: Session, targets: readonly Target[], setting: Setting): void {
  if (session.registry.state.isLocked) throw new Error(LOCKED_TEXT);
  if (setting === "off" || setting === "back on") return switchTargets(session, targets, setting !== "off");
  // To switch on a source that is on already would bring back those of its tools that the user switched off.
  const needsSwitch = ({ kind, state, demand }: Target): boolean =>
    state === false || (setting === "on" && (kind !== "source" || !demand));
  switchTargets(session, targets.filter(needsSwitch), true);
  setOnDemand(session, targets, setting === "on demand");
}

/** Keeps a pattern for the tools that come later. It replaces the narrower ones. */
export function keepPattern({ pi, registry }: Session, pattern: string, setting: Setting): void {
  const { choices } = registry;
  function store(purpose: keyof typeof PATTERN_KEYS, value: boolean, isUsual: boolean): void {
    const known = listPatterns(choices, purpose);
    if (isUsual && known.length === 0) return;
    for (const narrower of known.filter((one) => one !== pattern && matchesPattern(pattern, one)))
      choices.store(pi, PATTERN_KEYS[purpose](narrower), undefined);
    choices.store(pi, PATTERN_KEYS[purpose](pattern), value);
  }
  if (setting !== "on demand") store("switch", setting !== "off", setting !== "off");
  if (setting !== "off") store("demand", setting === "on demand", setting !== "on demand");
  registry.sync(pi);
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
  if (tools.some((tool) => isBuiltIn(tool)) && !sources.includes(BUILT_IN)) {
    // codemode and tool_search stay, since they are the way to other targets.
    const builtIns = pi.getAllTools().filter((tool) => isBuiltIn(tool) && !tool.reachesTools);
    for (const { name } of builtIns) others[toolKey(name)] = false;
  }
  for (const { name } of ofKind(targets, "source").flatMap((source) => source.tools)) {
    const chosen = registry.choices.chosen(toolKey(name)) ?? registry.choices.defaults[toolKey(name)]?.enabled;
    if (chosen === false || (chosen && registry.activeTools.wasActivated(name))) others[toolKey(name)] = chosen;
  }
  for (const key of [...sources.map(sourceKey), ...tools.map(({ name }) => toolKey(name))]) others[key] = true;
  registry.setMode(pi, { mode: "allowlist", allowlist: toolsets.map(({ id }) => id), others });
}
