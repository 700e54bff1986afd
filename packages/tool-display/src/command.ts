import { DynamicBorder, type ExtensionContext, getSettingsListTheme } from "@earendil-works/pi-coding-agent";
import type { MenuSection } from "@pi-consort/contracts";
import { tell } from "@pi-consort/kit/commands/report";
import { messageOf, oneLine } from "@pi-consort/session-model/text";
import { usage } from "@pi-consort/kit/commands/usage";
import { Container, type SettingItem, SettingsList, TruncatedText } from "@earendil-works/pi-tui";
import { keyName } from "@pi-consort/kit/terminal/key-name";
import { readSettings, saveDefaults, saveLook, savePreset, userConfigPath, type Write } from "./config.ts";
import { type Look, type Preset, PRESET_DESCRIPTIONS, PRESET_NAMES, presetNamed, type Settings } from "./presets.ts";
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

function itemsOf({ preset, look }: Settings): SettingItem[] {
  const { fold, outputLines, diffLines, diffLayout } = look;
  const items = [
    ["preset", "Preset", preset, PRESET_NAMES, "Sets the next three"],
    ["fold", "Fold runs", fold ? "on" : "off", ["on", "off"], "In fullscreen, finished calls join their run's summary"],
    ["outputLines", "Output lines", outputLines, [0, 3, 6, 12, 24], "Under a call that is not expanded"],
    ["diffLines", "Diff lines", diffLines, [6, 16, 30, 60], "Half as many for a new file"],
    ["diffLayout", "Diff layout", diffLayout, ["auto", "unified", "split"], "auto is side by side from 140 columns"],
  ] as const;
  return items.map(([id, label, value, values, description]) => {
    return { id, label, description, currentValue: String(value), values: values.map(String) };
  });
}

function save(id: string, value: string): string | undefined {
  if (id === "preset") return savePreset(value as Preset);
  return saveLook(id as keyof Look, id === "fold" ? value === "on" : id === "diffLayout" ? value : Number(value));
}

/** In the editor's place, so that the rows above can be seen to change. `apply` returns what is then in force. */
function showSettings(
  ctx: ExtensionContext,
  settings: Settings,
  apply: (write: Write) => Settings,
): Promise<undefined> {
  return ctx.ui.custom<undefined>((_tui, theme, keybindings, done) => {
    const onChange = (id: string, value: string): void => {
      for (const item of itemsOf(apply(() => save(id, value)))) list.updateValue(item.id, item.currentValue);
    };
    const style = getSettingsListTheme();
    // Each change is saved at once, so there is nothing to cancel.
    const keys = `  ${keyName(keybindings, "tui.select.confirm")} change · ${keyName(keybindings, "tui.select.cancel")} close · ↑↓ move`;
    const hint = (text: string): string => style.hint(text.includes("to cancel") ? keys : text);
    const list = new SettingsList(
      itemsOf(settings),
      5,
      { ...style, hint, cursor: theme.fg("accent", "› ") },
      onChange,
      () => done(undefined),
    );
    const screen = new Container();
    screen.addChild(new DynamicBorder((line) => theme.fg("border", line)));
    screen.addChild(new TruncatedText(theme.bold(theme.fg("accent", "  Tool display"))));
    screen.addChild(list);
    return Object.assign(screen, { handleInput: (data: string) => list.handleInput(data) });
  });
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
