export const CONFIG_FILE = "tool-display.json";

/** How one tool's calls show while they are collapsed. */
export interface Look {
  /** Whether its finished calls join their run's summary. */
  fold: boolean;
  outputLines: number;
  diffLines: number;
  diffLayout: "auto" | "unified" | "split";
}

export const PRESETS = {
  compact: { fold: true, outputLines: 0, diffLines: 6, diffLayout: "auto" },
  balanced: { fold: false, outputLines: 3, diffLines: 16, diffLayout: "auto" },
  verbose: { fold: false, outputLines: 12, diffLines: 60, diffLayout: "auto" },
} satisfies Record<string, Look>;

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = ["compact", "balanced", "verbose"] as const;

export const PRESET_DESCRIPTIONS: Record<Preset, string> = {
  compact: "Runs of calls fold into a summary",
  balanced: "A row for each call, with a little output",
  verbose: "More output, and longer diffs",
};

/** `opencode` is pi-tool-display's name for the compact one. */
export function presetNamed(name: string | undefined): Preset | undefined {
  return name === "opencode" ? "compact" : PRESET_NAMES.find((preset) => preset === name);
}

export interface ToolOverride extends Partial<Look> {
  renderer?: "own" | "row";
}

export interface Settings {
  preset: Preset;
  look: Look;
  /** By pattern, in file order. */
  tools: Record<string, ToolOverride>;
}

export const DEFAULT_SETTINGS: Settings = { preset: "compact", look: PRESETS.compact, tools: {} };
