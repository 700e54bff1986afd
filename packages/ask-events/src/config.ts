import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { getKeybindings } from "@earendil-works/pi-tui";
import { formatProblems, loadConfig, type Refine } from "@pi-consort/kit/config";
import { tell } from "@pi-consort/kit/commands/report";
import { type Static, Type } from "typebox";
import { type Bindings, findKeyProblem, FORM_KEYS, resolveBindings } from "./bindings.ts";
import type { AskSession } from "./session.ts";

const keyFields = Object.entries(FORM_KEYS).map(
  ([action, about]) => [action, Type.Optional(Type.String({ ...about, maxLength: 40 }))] as const,
);

export const AskConfigSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String()),
    bell: Type.Optional(
      Type.Boolean({ description: "Stands for promptBell where Pi's settings.json has none.", default: true }),
    ),
    model: Type.Optional(
      Type.String({
        title: 'a model as "provider/id"',
        description: "Finds the questions for /answer. Default: the current model.",
        pattern: "^\\s*[^/\\s]+/\\S+\\s*$",
      }),
    ),
    timeoutSeconds: Type.Optional(
      Type.Integer({
        description: "How long the model's form waits for the user to start answering. 0 waits for ever.",
        minimum: 0,
        maximum: 86_400,
        default: 0,
      }),
    ),
    keys: Type.Optional(
      Type.Object(Object.fromEntries(keyFields), {
        description: "The form's own keys, written as in Pi's keybindings.json. A key that types text is refused.",
        additionalProperties: false,
      }),
    ),
  },
  { additionalProperties: false },
);

const checkKey: Refine = (value, [section, action]) =>
  section === "keys" && typeof value === "string" ? findKeyProblem(action, value) : undefined;

/** Reads the config, and tells the user of problems that they have not yet seen. */
export function readConfig(
  session: AskSession,
  ctx: ExtensionContext,
): Static<typeof AskConfigSchema> & { bindings: Bindings } {
  const { value, problems } = loadConfig(
    { fileName: "ask-events.json", schema: AskConfigSchema, refine: () => checkKey },
    ctx,
    session.lastGood,
  );
  const { bindings, problems: clashes } = resolveBindings(value.keys ?? {}, getKeybindings());
  const text = [formatProblems(problems), ...(ctx.mode === "tui" ? clashes : [])].filter(Boolean).join("\n");
  if (text && text !== session.toldProblems) tell(ctx, text, "warning");
  session.toldProblems = text;
  return { ...value, bindings };
}
