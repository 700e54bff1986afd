import { globSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { TSchema } from "typebox";
import { jsonSchemaText } from "../../../packages/testkit/src/schema.ts";

/** The text of `schema.json`, from the `…ConfigSchema` that the package's code checks its config with. */
export async function readConfigSchema(folder: string): Promise<string | undefined> {
  for (const file of globSync("src/{config,schema}.ts", { cwd: folder })) {
    const module = (await import(pathToFileURL(resolve(folder, file)).href)) as Record<string, TSchema>;
    const [, schema] = Object.entries(module).find(([name]) => name.endsWith("ConfigSchema")) ?? [];
    if (schema) return jsonSchemaText(schema);
  }
  return undefined;
}
