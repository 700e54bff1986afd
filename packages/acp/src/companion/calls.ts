import { readFile, stat } from "node:fs/promises";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { createToolCallRegistry } from "@pi-consort/pocket-toolcall";
import { createNodeModuleLoader, findModules } from "@pi-consort/pocket-toolcall/node";
import { pathOf } from "../paths.ts";

const MOST_BYTES = 2 * 1024 * 1024;

export type Titles = () => Promise<(name: string, args: unknown) => string>;

/** Extensions' modules run here, where a faulty one can't harm the bridge's other sessions. */
export function createTitles(pi: ExtensionAPI): Titles {
  const registry = createToolCallRegistry();
  const loader = createNodeModuleLoader(registry);
  return async () => {
    await loader.sync(findModules(pi.getAllTools()));
    return (name, args) => {
      const { label, subject } = registry.describe({ name, args });
      return `${label} ${subject}`.trim();
    };
  };
}

export async function textBeforeWrite(cwd: string, args: unknown): Promise<string | undefined> {
  const path = pathOf(cwd, args) ?? "";
  const file = await stat(path).catch(() => undefined);
  return file?.isFile() && file.size <= MOST_BYTES ? readFile(path, "utf8").catch(() => undefined) : undefined;
}
