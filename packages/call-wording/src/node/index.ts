// Finds and loads extensions' modules in Node. It imports nothing of Pi.
import { realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { createModuleLoader, type ModuleListing, type ModuleLoader } from "../loader.ts";
import type { OpenModule, ToolCallRegistry } from "../registry.ts";
import { importContained, type OnStrayError, watchStrayErrors } from "./stray-errors.ts";

export interface ModuleFile extends ModuleListing {
  path: string;
  tools: string[];
}

/** The part of Pi's `ToolInfo` that tells whose tool it is. */
export interface ToolOrigin {
  name: string;
  sourceInfo: { path: string };
}

const MAX_MODULE_BYTES = 1024 * 1024;

function moduleBeside(entry: string): Omit<ModuleFile, "tools"> | undefined {
  try {
    // An entry in the extensions folder is often a link to its checkout.
    for (const place of [entry, realpathSync(entry)]) {
      const path = `${place.replace(/\.[cm]?[jt]sx?$/, "")}.pocket.mjs`;
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isFile()) return { name: path, path, version: `${stats.mtimeMs}-${stats.size}` };
    }
  } catch {
    // Pi has loaded the extension, but its file has gone since.
  }
  return undefined;
}

/** Each extension's `<entry name>.pocket.mjs`, with the tools that the extension has now. Pass `pi.getAllTools()`. */
export function findModules(tools: readonly ToolOrigin[]): ModuleFile[] {
  const byEntry = Map.groupBy(tools, ({ sourceInfo }) => sourceInfo.path);
  return [...byEntry].flatMap(([entry, own]) => {
    const module = isAbsolute(entry) ? moduleBeside(entry) : undefined;
    return module ? [{ ...module, tools: own.map(({ name }) => name) }] : [];
  });
}

export async function readModule({ path }: ModuleFile): Promise<Buffer> {
  if (statSync(path).size > MAX_MODULE_BYTES) throw new Error("it is over the limit of 1 MiB");
  return readFile(path);
}

/**
 * A module is written for a browser, where a stray log or a throw in a timer harms nobody. Here they would draw
 * over Pi's screen or end it, so these names are shadowed. It is one line, which keeps the module's line numbers.
 */
const PRELUDE = [
  "const console = new Proxy({}, { get: () => () => {} });",
  "const setTimeout = (run, ms, ...args) => globalThis.setTimeout(() => (async () => run(...args))().catch(() => {}), ms).unref();",
  "const queueMicrotask = (run) => void Promise.resolve().then(run).catch(() => {});",
  "const setInterval = () => 0;",
].join("");

/** A module is imported by its content: an edit is a new version, and as in the page, it can't import a neighbour. */
async function importSource(file: ModuleFile, handle: OnStrayError): Promise<unknown> {
  const source = (await readModule(file)).toString("utf8").replace(/^\ufeff/, "");
  const url = `data:text/javascript;base64,${Buffer.from(PRELUDE + source).toString("base64")}`;
  return importContained(handle, url).catch((error: unknown) => {
    throw error instanceof Error ? new Error(error.message.replaceAll(url, "the module"), { cause: error }) : error;
  });
}

/** Drops the module at its first stray error, and says so. A module that has gone already needs neither. */
function dropOnStrayError(registry: ToolCallRegistry, name: string, module: OpenModule): OnStrayError {
  let isOpen = true;
  module.pocket.onDispose(() => (isOpen = false));
  return (error) => {
    if (!isOpen) return;
    try {
      module.dispose();
      registry.reportError(name, "it left an error uncaught, so its wording is off", error);
    } catch {
      // The module may have thrown a value that has no text, and a throw from here would end the process.
    }
  };
}

/** A module that leaves an error uncaught loses its wording, and the process goes on. */
export function createNodeModuleLoader(registry: ToolCallRegistry): ModuleLoader<ModuleFile> {
  const handlers = new Map<string, OnStrayError>();
  let stopWatching: (() => void) | undefined;
  const openModule: ToolCallRegistry["openModule"] = (options) => {
    const module = registry.openModule(options);
    handlers.set(options.name, dropOnStrayError(registry, options.name, module));
    stopWatching ??= watchStrayErrors();
    return module;
  };
  const loader = createModuleLoader<ModuleFile>({ ...registry, openModule }, (file) =>
    importSource(file, handlers.get(file.name) ?? (() => undefined)),
  );
  return {
    sync: (listings) => loader.sync(listings),
    dispose() {
      loader.dispose();
      stopWatching?.();
      stopWatching = undefined;
    },
  };
}
