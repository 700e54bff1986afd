import { isRecord } from "@pi-consort/session-model/record";
import type { OpenModule, ToolCallRegistry } from "./registry.ts";
import type { Pocket } from "./types.ts";

export interface ModuleListing {
  name: string;
  /** Changes whenever the module's code does. */
  version: string;
  tools?: readonly string[];
}

export interface ModuleLoader<Listing extends ModuleListing> {
  /** Loads what is new or changed, and drops what is gone. Never rejects, and waits 2 seconds at most. */
  sync(listings: readonly Listing[]): Promise<void>;
  dispose(): void;
}

const TIMEOUT_MS = 2000;

function setupOf(exports: unknown): (pocket: Pocket) => unknown {
  const { default: setup, pocketApi = 1 } = isRecord(exports) ? exports : {};
  if (pocketApi !== 1 && pocketApi !== 2) throw new Error("its pocketApi must be 1 or 2");
  if (typeof setup !== "function") throw new Error("its default export must be a function");
  return setup as (pocket: Pocket) => unknown;
}

/** Keeps a registry's modules in step with a list. A browser and Node differ only in `importModule`. */
export function createModuleLoader<Listing extends ModuleListing>(
  registry: ToolCallRegistry,
  importModule: (listing: Listing) => Promise<unknown>,
): ModuleLoader<Listing> {
  const loaded = new Map<string, { key: string; module: OpenModule; ready: Promise<void> }>();

  async function start(listing: Listing, module: OpenModule): Promise<void> {
    const isCurrent = (): boolean => loaded.get(listing.name)?.module === module;
    try {
      const exports = await importModule(listing);
      let isSettingUp = true;
      const toolCall: Pocket["toolCall"] = (spec) => {
        try {
          return module.pocket.toolCall(spec);
        } catch (error) {
          if (isSettingUp) throw error;
          // From a promise or a timer, nothing may be there to catch it.
          registry.reportError(listing.name, "a late description was refused", error);
          return { remove: () => undefined };
        }
      };
      const given = isCurrent() ? setupOf(exports)(Object.freeze({ ...module.pocket, toolCall })) : undefined;
      const cleanup: unknown = given instanceof Promise ? await given : given;
      isSettingUp = false;
      if (typeof cleanup === "function") module.pocket.onDispose(cleanup as () => unknown);
    } catch (error) {
      module.dispose();
      if (isCurrent()) registry.reportError(listing.name, "it failed to load", error);
    }
  }

  function dropAllBut(names: readonly string[]): void {
    for (const [name, { module }] of loaded) if (!names.includes(name) && loaded.delete(name)) module.dispose();
  }

  return {
    async sync(listings) {
      dropAllBut(listings.map(({ name }) => name));
      for (const listing of listings) {
        // A new tool list runs it again, since it may have failed for want of a tool that came late.
        const key = JSON.stringify([listing.version, listing.tools]);
        if (loaded.get(listing.name)?.key === key) continue;
        const module = registry.openModule(listing);
        const entry = { key, module, ready: Promise.resolve() };
        loaded.set(listing.name, entry);
        const giveUp = Promise.withResolvers<undefined>();
        const timer = setTimeout(() => giveUp.resolve(undefined), TIMEOUT_MS);
        module.pocket.onDispose(() => giveUp.resolve(undefined));
        entry.ready = Promise.race([start(listing, module), giveUp.promise]).finally(() => clearTimeout(timer));
      }
      await Promise.all([...loaded.values()].map(({ ready }) => ready));
    },
    dispose: () => dropAllBut([]),
  };
}
