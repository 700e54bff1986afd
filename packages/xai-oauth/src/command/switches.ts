import type { Report } from "@pi-consort/kit/commands/report";
import { messageOf } from "@pi-consort/session-model/text";
import { PROVIDER_ID } from "../settings.ts";
import { isXai, NEEDS_XAI_MODEL, type XaiSession } from "../state.ts";
import { targetOf, TOOL_NAMES, type ToolName, toolNamed, TOOLS } from "../tools/definitions.ts";

export function isOn({ pi, toolsets }: XaiSession, name: ToolName): boolean {
  return toolsets.get(name)?.isEnabled(pi) ?? false;
}

export function status(session: XaiSession): Report {
  const model = session.ctx?.model;
  const proxy = session.settings.route === "proxy" && model?.provider !== "xai";
  const lines = TOOL_NAMES.map(
    (name) => `[${isOn(session, name) ? "x" : " "}] ${targetOf(name)}: ${TOOLS[name].price}`,
  );
  const route = `Route: ${proxy ? "the subscription proxy, and the public API for media" : "the public API"}.`;
  const active = isXai(model) ? `Provider: ${model.provider === "xai" ? "xai" : PROVIDER_ID}.` : NEEDS_XAI_MODEL;
  const text = [`${active} ${route}`, ...lines].join("\n");
  const { problem } = session.settings;
  if (problem)
    return { text: `${text}\nThe tools send nothing until the settings are fixed.`, detail: problem, level: "warning" };
  const moved = isXai(model) && model.baseUrl !== (proxy ? session.settings.proxyUrl : session.settings.apiUrl);
  return { text: moved ? `${text}\nThe provider's base URL is the one in models.json.` : text };
}

/** Switches all of the targets, or none. A refusal has the level `error`. */
export function switchTools(session: XaiSession, targets: string[], on: boolean): Report {
  const { pi, toolsets } = session;
  const refuse = (text: string): Report => ({ text, level: "error" });
  const names = targets.flatMap((target) => toolNamed(target) ?? []);
  if (names.length === 0 || names.length < targets.length) {
    return refuse(`Name an xAI tool: ${TOOL_NAMES.map(targetOf).join(", ")}.`);
  }
  if (on && !isXai(session.ctx?.model)) return refuse(NEEDS_XAI_MODEL);
  try {
    const registered = new Set(pi.getAllTools().map(({ name }) => name));
    const missing = on && names.find((name) => !registered.has(name));
    if (missing) return refuse(`${missing} was left out by Pi's --tools or --exclude-tools.`);
    for (const name of names) toolsets.get(name)?.[on ? "enable" : "disable"](pi);
  } catch (error) {
    return { ...refuse("The tool could not be switched."), detail: messageOf(error) };
  }
  const said = (name: ToolName): string => (on ? `is on for this session. It costs ${TOOLS[name].price}` : "is off");
  return { text: names.map((name) => `${targetOf(name)} ${said(name)}.`).join("\n") };
}
