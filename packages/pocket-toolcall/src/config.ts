import { loadConfig, type LoadedConfig } from "@pi-consort/kit/config";
import { USER_ONLY } from "@pi-consort/kit/config-paths";
import { type Static, Type } from "typebox";

const hostName = (description: string) =>
  Type.String({
    title: "a host name or IP address, with no scheme or port",
    description,
    pattern: "^([\\w.-]+|[0-9a-fA-F:]*:[0-9a-fA-F:]*:[0-9a-fA-F.]*)$",
  });

export const PocketConfigSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String()),
    host: Type.Optional(hostName("The address to listen on. Default: 127.0.0.1.")),
    port: Type.Optional(
      Type.Integer({ description: "0 takes any free port.", minimum: 0, maximum: 65535, default: 0 }),
    ),
    allowedHosts: Type.Optional(
      Type.Array(hostName("Another name by which the page is reached, as through a tunnel."), { maxItems: 100 }),
    ),
  },
  { additionalProperties: false },
);

export type PocketConfig = Static<typeof PocketConfigSchema>;

/** The user's file alone: no project may decide who can read the session. */
export function readConfig(): LoadedConfig<PocketConfig> {
  return loadConfig({ fileName: "pocket.json", schema: PocketConfigSchema }, USER_ONLY);
}
