import { oneOf } from "@pi-consort/kit/config/schema";
import { Type } from "typebox";
import { MODE_NAMES } from "./mode.ts";

const rules = (description: string) => Type.Optional(Type.Array(Type.String(), { description }));

export const ApprovalsConfigSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String()),
    mode: Type.Optional(oneOf(MODE_NAMES, "What happens to a call that no rule matches. Default: unrestricted.")),
    allow: rules('Calls that run without a question, such as "Bash(npm run *)".'),
    ask: rules('Calls that always ask, such as "Bash(git push *)". These beat the allow rules.'),
    deny: rules('Calls that never run, such as "Read(.env)". These beat all other rules.'),
  },
  { additionalProperties: false },
);
