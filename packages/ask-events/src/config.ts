import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { formatProblems, loadConfig } from "@pi-consort/kit/config";
import { tell } from "@pi-consort/kit/report";
import { type Static, Type } from "typebox";
import type { AskSession } from "./session.ts";

export const AskConfigSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String()),
    bell: Type.Optional(
      Type.Boolean({ description: "Ring the terminal's bell when a new form opens.", default: true }),
    ),
    model: Type.Optional(
      Type.String({
        title: 'a model as "provider/id"',
        description: "Finds the questions for /answer. Default: the current model.",
        pattern: "^\\s*[^/\\s]+/\\S+\\s*$",
      }),
    ),
  },
  { additionalProperties: false },
);

/** Reads the config, and tells the user of problems that they have not yet seen. */
export function readConfig(session: AskSession, ctx: ExtensionContext): Static<typeof AskConfigSchema> {
  const { value, problems } = loadConfig(
    { fileName: "ask-events.json", schema: AskConfigSchema },
    ctx,
    session.lastGood,
  );
  const text = formatProblems(problems);
  if (text && text !== session.toldProblems) tell(ctx, text, "warning");
  session.toldProblems = text;
  return value;
}
