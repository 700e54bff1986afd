import { formatProblems, loadConfig, type Refine } from "@pi-consort/kit/config";
import { USER_ONLY } from "@pi-consort/kit/config/paths";
import { oneOf } from "@pi-consort/kit/config/schema";
import { Type } from "typebox";
import { CONFIG_FILE, ENDPOINT_RULE, isSafeUrl, type Settings } from "./settings.ts";

export const XaiConfigSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String()),
    route: Type.Optional(oneOf(["api", "proxy"], "Where xai-auth sends chat and text tools. Default: api.")),
    apiUrl: Type.Optional(Type.String({ description: "The public API." })),
    proxyUrl: Type.Optional(Type.String({ description: "The subscription proxy." })),
    issuer: Type.Optional(Type.String({ description: "The sign-in server." })),
  },
  { additionalProperties: false },
);

const checkEndpoint: Refine = (value, [key]) =>
  ["apiUrl", "proxyUrl", "issuer"].includes(String(key)) && !isSafeUrl(String(value)) ? ENDPOINT_RULE : undefined;

/** The user's file alone: a project must not decide where a token goes. */
export function readConfig(): Partial<Settings> {
  const definition = { fileName: CONFIG_FILE, schema: XaiConfigSchema, refine: () => checkEndpoint };
  const { value, problems } = loadConfig(definition, USER_ONLY);
  return problems.length > 0 ? { ...value, problem: formatProblems(problems) } : value;
}
