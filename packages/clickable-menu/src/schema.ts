import { XAI_TOOLS_ACTIONS } from "@pi-consort/contracts";
import { oneOf } from "@pi-consort/kit/config/schema";
import { type Static, Type } from "typebox";
import { DEFAULT_SHORTCUT } from "./session.ts";

export const DEFAULT_SHELL_TIMEOUT_MS = 30_000;

const closed = { additionalProperties: false };
const text = (description: string, maxLength: number) => Type.String({ description, minLength: 1, maxLength });

const ActionSchema = Type.Union([
  Type.Object({ type: Type.Literal("insert"), text: text("Put into the editor at the cursor.", 100_000) }, closed),
  Type.Object({ type: Type.Literal("submit"), text: text("Sent to the model; queued during a run.", 100_000) }, closed),
  Type.Object(
    {
      type: Type.Literal("notify"),
      message: text("Shown as a notification.", 10_000),
      level: Type.Optional(oneOf(["info", "warning", "error"], "Default: info.")),
    },
    closed,
  ),
  Type.Object(
    {
      type: Type.Literal("command"),
      command: text("A command, prompt or skill; the slash is optional. End it in a space to edit it first.", 10_000),
    },
    closed,
  ),
  Type.Object(
    {
      type: Type.Literal("xai_tool"),
      action: Type.Optional(oneOf(XAI_TOOLS_ACTIONS, "Default: open.")),
      tool: Type.Optional(text("The /xai-tools target. Needed by enable and disable.", 200)),
    },
    closed,
  ),
  Type.Object(
    {
      type: Type.Literal("shell"),
      command: text("The program. No shell is involved, so its arguments go in args.", 4096),
      args: Type.Optional(Type.Array(Type.String({ maxLength: 100_000 }), { maxItems: 1000 })),
      cwd: Type.Optional(text("Default: the session's folder, to which it may be relative.", 4096)),
      timeoutMs: Type.Optional(Type.Integer({ minimum: 1, maximum: 3_600_000, default: DEFAULT_SHELL_TIMEOUT_MS })),
      confirm: Type.Optional(Type.Boolean({ description: "Ask before running it.", default: true })),
    },
    closed,
  ),
  Type.Object({ type: Type.Literal("none") }, closed),
]);

const ItemSchema = Type.Object(
  {
    id: text("Unique in the file. A project's item replaces the user's item with the same id.", 200),
    label: text("What the menu shows.", 200),
    description: Type.Optional(Type.String({ maxLength: 2000 })),
    hotkey: Type.Optional(Type.String({ title: "one letter or digit", pattern: "^[\\p{L}\\p{N}]?$" })),
    action: Type.Optional(ActionSchema),
  },
  closed,
);

export const MenuConfigSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String()),
    title: Type.Optional(Type.String({ maxLength: 200, default: "Menu" })),
    shortcut: Type.Optional(
      Type.String({ description: 'The key that opens the menu, or "off".', maxLength: 40, default: DEFAULT_SHORTCUT }),
    ),
    items: Type.Optional(Type.Array(ItemSchema, { maxItems: 10_000 })),
  },
  closed,
);

export type Action = Static<typeof ActionSchema>;
export type ConfigItem = Static<typeof ItemSchema>;
export type ActionOf<Type extends Action["type"]> = Extract<Action, { type: Type }>;
