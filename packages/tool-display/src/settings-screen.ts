import { DynamicBorder, type ExtensionContext, getSettingsListTheme } from "@earendil-works/pi-coding-agent";
import { Container, type SettingItem, SettingsList, TruncatedText } from "@earendil-works/pi-tui";
import { keyName } from "@pi-consort/kit/terminal/key-name";
import { saveLook, savePreset, type Write } from "./config.ts";
import { type Look, PRESET_NAMES, type Preset, type Settings } from "./presets.ts";

export function itemsOf({ preset, look }: Settings): SettingItem[] {
  const item = (
    id: string,
    label: string,
    value: string | number,
    values: readonly (string | number)[],
    description: string,
  ): SettingItem => ({
    id,
    label,
    description,
    currentValue: String(value),
    values: values.map(String),
  });
  return [
    item("preset", "Preset", preset, PRESET_NAMES, "Sets the next three"),
    item(
      "fold",
      "Fold runs",
      look.fold ? "on" : "off",
      ["on", "off"],
      "In fullscreen, finished calls join their run's summary",
    ),
    item("outputLines", "Output lines", look.outputLines, [0, 3, 6, 12, 24], "Under a call that is not expanded"),
    item("diffLines", "Diff lines", look.diffLines, [6, 16, 30, 60], "Half as many for a new file"),
    item(
      "diffLayout",
      "Diff layout",
      look.diffLayout,
      ["auto", "unified", "split"],
      "auto is side by side from 140 columns",
    ),
  ];
}

function save(id: string, value: string): string | undefined {
  if (id === "preset") return savePreset(value as Preset);
  return saveLook(id as keyof Look, id === "fold" ? value === "on" : id === "diffLayout" ? value : Number(value));
}

/** In the editor's place, so that the rows above can be seen to change. `apply` returns what is then in force. */
export function showSettings(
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
