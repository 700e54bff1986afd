// A copy of release 0.1.0 is the host, and this copy uses it or takes over from it.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { isAlive } from "../pi-workarounds/extension-state.ts";
import type { FirstReleaseShared } from "./first-release.ts";
import type { HandOver, SharedToolsets } from "./shared-toolsets.ts";

function handOver(old: FirstReleaseShared): HandOver {
  const { catalog, places } = old.registry;
  // Private in that release, which no longer changes.
  const { definers } = catalog as typeof catalog & { definers: Map<ExtensionAPI, Set<string>> };
  // With a leader that is no extension, all of its hooks do nothing.
  old.leader = {};
  return {
    members: [...old.members],
    definitions: [...definers].flatMap(([pi, ids]) =>
      [...ids].flatMap((id) => catalog.entries.get(id) ?? []).map((entry) => ({ pi, entry })),
    ),
    folders: places,
  };
}

function createAdapter(old: FirstReleaseShared): SharedToolsets {
  const { registry } = old;
  return {
    version: 0,
    isLive: () => [...old.members].some(isAlive),
    // It stays the host only for a copy that joins after loading, and by then its own hooks are there to stay.
    join: () => undefined,
    define: (pi, spec) => registry.define(pi, spec),
    list() {
      registry.catalog.dropFailedExtensions();
      return [...registry.catalog.entries.values()];
    },
    isEnabled: (pi, id) => registry.isEnabled(pi, id),
    setEnabled: (pi, id, enabled) => registry.toggle(pi, { toolsets: [id], enabled }),
    apply: (pi, spec, enabled) => registry.apply(pi, spec, enabled),
    getMode: () => registry.choices.mode,
    setMode: (pi, mode) => registry.setMode(pi, mode),
    clearChoice: (pi, persistKey) => registry.choices.append(pi, persistKey, null),
    getSettingsInfo: () => ({
      folders: registry.places,
      hostDefaults: registry.hostDefaults,
      context: registry.context,
    }),
    handOver: () => handOver(old),
  };
}

/** Any version's shared object as the interface, or undefined for anything else, since anyone can emit. */
export function toSharedToolsets(offer: object | undefined): SharedToolsets | undefined {
  if (!offer) return undefined;
  if ("version" in offer && "handOver" in offer) return offer as SharedToolsets;
  if ("registry" in offer && "members" in offer)
    return Object.assign(offer, createAdapter(offer as FirstReleaseShared));
  return undefined;
}
