import { formatProblems, type LastGood, loadConfig } from "@pi-consort/kit/config";
import { configPaths, type Project, USER_ONLY } from "@pi-consort/kit/config/paths";
import { editJsonFile, type JsonEdit } from "@pi-consort/kit/json-file";
import { oneOf } from "@pi-consort/kit/config/schema";
import { Type } from "typebox";
import {
  CONFIG_FILE,
  DEFAULT_SETTINGS,
  type Look,
  type Preset,
  PRESET_NAMES,
  presetNamed,
  PRESETS,
  type Settings,
} from "./presets.ts";

const look = {
  fold: Type.Optional(Type.Boolean({ description: "In fullscreen, finished calls join their run's summary." })),
  outputLines: Type.Optional(
    Type.Integer({ description: "Lines of output under a collapsed call.", minimum: 0, maximum: 200 }),
  ),
  diffLines: Type.Optional(
    Type.Integer({ description: "Rows of a collapsed diff; half as many for a new file.", minimum: 2, maximum: 400 }),
  ),
  diffLayout: Type.Optional(oneOf(["auto", "unified", "split"], "auto is side by side from 140 columns.")),
};
const renderer = Type.Optional(
  oneOf(["own", "row"], "row replaces a tool's own renderer; own keeps it, or Pi's. Only in the user's file."),
);
const closed = { additionalProperties: false };

export const DisplayConfigSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String()),
    preset: Type.Optional(oneOf([...PRESET_NAMES, "opencode"], "Default: compact, which opencode stands for too.")),
    ...look,
    tools: Type.Optional(
      Type.Unsafe<Settings["tools"]>({
        type: "object",
        description: "By tool name, in which * stands for any text.",
        additionalProperties: Type.Object({ ...look, renderer }, closed),
      }),
    ),
  },
  closed,
);

const LOOK_KEYS = Object.keys(look) as (keyof Look)[];
/** The presets agree on the layout, so the user's choice of it outlasts them. */
const PRESET_KEYS = LOOK_KEYS.filter((key) => key !== "diffLayout");
const DEFINITION = { fileName: CONFIG_FILE, schema: DisplayConfigSchema };

const removal = (key: string): JsonEdit => ({ path: [key], value: undefined });

/** Changes the user's file, and returns what they should hear of it. Throws if it can't be saved. */
export type Write = () => string | undefined;

export interface ReadSettings {
  settings: Settings;
  /** Whether the project's file sets anything that the user's could. */
  projectDecides: boolean;
  problems: string;
}

export function readSettings(project: Project, lastGood: LastGood): ReadSettings {
  const { layers, problems } = loadConfig(DEFINITION, project, lastGood);
  let settings = DEFAULT_SETTINGS;
  for (const layer of layers) {
    const preset = presetNamed(layer.preset);
    const own = Object.fromEntries(LOOK_KEYS.flatMap((key) => (key in layer ? [[key, layer[key]]] : [])));
    settings = {
      preset: preset ?? settings.preset,
      look: { ...(preset ? PRESETS[preset] : settings.look), ...own },
      tools: { ...settings.tools, ...layer.tools },
    };
  }
  const projectDecides = ["preset", ...LOOK_KEYS].some((key) => key in (layers[1] ?? {}));
  return { settings, projectDecides, problems: formatProblems(problems) };
}

export function userConfigPath(): string {
  return configPaths(CONFIG_FILE, USER_ONLY).join("");
}

export function saveLook(key: keyof Look, value: unknown): undefined {
  editJsonFile(userConfigPath(), [{ path: [key], value }]);
}

/** Drops the single settings that would hide the preset, and says which they were. */
export function savePreset(preset: Preset): string | undefined {
  const { value: own } = loadConfig(DEFINITION, USER_ONLY);
  editJsonFile(userConfigPath(), [{ path: ["preset"], value: preset }, ...PRESET_KEYS.map(removal)]);
  const replaced = PRESET_KEYS.filter((key) => key in own).map((key) => `${key}: ${String(own[key])}`);
  return replaced.length > 0 ? `The preset replaces your ${replaced.join(", ")}.` : undefined;
}

export function saveDefaults(): undefined {
  editJsonFile(userConfigPath(), ["preset", ...LOOK_KEYS].map(removal));
}
