// This copy is the host, and copies of release 0.1.0 use it: their library, their handles and their /toolsets.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Registry } from "../registry.ts";
import type { FirstReleaseRegistry, FirstReleaseShared } from "./first-release.ts";
import type { SharedToolsets } from "./shared-toolsets.ts";

function createFacade(shared: SharedToolsets, registry: Registry): FirstReleaseRegistry {
  const { activeTools } = registry;
  return {
    catalog: registry.catalog,
    wanted: registry.wanted,
    loadout: {
      get refusals() {
        return activeTools.refusals;
      },
      wasTaken: (name) => activeTools.wasDeactivated(name),
      wasAdded: (name) => activeTools.wasActivated(name),
    },
    get choices() {
      return registry.choices;
    },
    get context() {
      return registry.context;
    },
    get places() {
      return registry.folders;
    },
    set places(folders) {
      registry.folders = folders;
    },
    get hostDefaults() {
      return registry.hostDefaults;
    },
    set hostDefaults(defaults) {
      registry.hostDefaults = defaults;
    },
    define: (pi, spec) => shared.define(pi, spec),
    isEnabled: (pi, id) => shared.isEnabled(pi, id),
    apply: (pi, spec, enabled) => shared.apply(pi, spec, enabled),
    setMode: (pi, mode) => registry.setMode(pi, mode),
    toggle: (pi, { enabled, toolsets, loose }) => registry.toggle(pi, { enabled, toolsets, ungrouped: loose }),
    reset: (pi) => registry.reset(pi),
    restore: (pi, ctx, defaults, onDamage) => registry.restore(pi, ctx, defaults, onDamage),
    sync: (pi) => registry.sync(pi),
  };
}

export function serveFirstRelease(
  shared: SharedToolsets & Partial<FirstReleaseShared>,
  registry: Registry,
  members: ReadonlySet<ExtensionAPI>,
): void {
  // Those copies keep the registry that they were first given, so that same object becomes the facade.
  const facade = createFacade(shared, registry);
  shared.registry = Object.defineProperties(shared.registry ?? facade, Object.getOwnPropertyDescriptors(facade));
  shared.members = {
    [Symbol.iterator]: () => members.values(),
    // Asking is how such a copy joins. The extension gets our hooks, and the answer keeps it from adding its own.
    has(pi) {
      shared.join(pi);
      return true;
    },
  };
}
