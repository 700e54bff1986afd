import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { MenuSection } from "@pi-consort/contracts";
import { tell } from "@pi-consort/kit/commands/report";
import { messageOf, oneLine } from "@pi-consort/session-model/text";
import { usage } from "@pi-consort/kit/commands/usage";
import { readSettings, saveDefaults, savePreset, userConfigPath, type Write } from "./config.ts";
import { PRESET_DESCRIPTIONS, PRESET_NAMES, presetNamed, type Settings } from "./presets.ts";
import { itemsOf, showSettings } from "./settings-screen.ts";
import type { DisplaySession } from "./state.ts";

export { readSettings };

/** Makes a change to the user's file, if any, and repaints by what the files then say. Throws if it can't be saved. */
function apply(session: DisplaySession, ctx: ExtensionContext, write?: Write, success?: string): Settings {
  const said = [success, write?.()].filter(Boolean).join(" ");
  const { settings, problems, projectDecides } = readSettings(ctx, session.lastGood);
  if (problems) tell(ctx, problems, "warning");
  if (write && projectDecides) tell(ctx, "Saved, but this project's tool-display.json overrides yours.", "warning");
  if (said) tell(ctx, said);
  session.settings = settings;
  session.painter?.repaint();
  return settings;
}

function tryToApply(session: DisplaySession, ctx: ExtensionContext, write: Write, success?: string): Settings {
  try {
    apply(session, ctx, write, success);
  } catch (error) {
    tell(ctx, `Nothing changed. ${messageOf(error)}`, "error");
  }
  return session.settings;
}

function describe(settings: Settings): string {
  const overrides = Object.entries(settings.tools).map(
    ([pattern, override]) => `${oneLine(pattern)}: ${JSON.stringify(override)}`,
  );
  return [
    ...itemsOf(settings).map(({ label, currentValue }) => `${label}: ${currentValue}`),
    ...overrides,
    userConfigPath(),
  ].join("\n");
}

export async function runCommand(session: DisplaySession, args: string, ctx: ExtensionContext): Promise<void> {
  const line = oneLine(args).toLowerCase();
  const preset = presetNamed(/^preset (\S+)$/.exec(line)?.[1]);
  if (line === "") await showSettings(ctx, apply(session, ctx), (write) => tryToApply(session, ctx, write));
  else if (line === "show") tell(ctx, describe(apply(session, ctx)));
  else if (line === "reset")
    tryToApply(session, ctx, saveDefaults, "Back to the defaults. Your per-tool overrides are kept.");
  else if (preset) tryToApply(session, ctx, () => savePreset(preset), `Preset: ${preset}.`);
  else tell(ctx, usage("/tool-display [show | reset | preset compact|balanced|verbose]", line).text, "error");
}

export function menuSection(session: DisplaySession): MenuSection {
  const items = PRESET_NAMES.map((preset) => ({
    id: preset,
    label: `Show calls: ${preset}`,
    description: PRESET_DESCRIPTIONS[preset],
    checked: session.settings.preset === preset,
    run: (ctx: unknown) => void apply(session, ctx as ExtensionContext, () => savePreset(preset)),
  }));
  const more = {
    id: "settings",
    label: "/tool-display",
    description: "Change single settings",
    command: "tool-display",
  };
  return { title: "Tool display", items: [...items, more] };
}
