import { createModuleLoader } from "../../library/loader.ts";
import { createToolCallRegistry } from "../../library/registry.ts";
import type { Update } from "../../protocol/transcript.ts";

export const registry = createToolCallRegistry();

export const loader = createModuleLoader<NonNullable<Update["modules"]>[number]>(
  registry,
  ({ url }): Promise<unknown> => import(new URL(url, document.baseURI).href),
);
