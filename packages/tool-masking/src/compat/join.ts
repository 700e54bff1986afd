import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { emit, on, TOOLSET_REGISTRY_CHANNEL } from "@pi-consort/contracts";
import { isAlive } from "../policy/catalog.ts";
import { installGuard } from "../guard/index.ts";
import { Registry } from "../registry.ts";

/** What the copies of the library in one session share. */
interface Shared {
  registry: Registry;
  members: Set<ExtensionAPI>;
  leader?: ExtensionAPI;
}

const RECENT = Symbol.for("pi-consort.tool-masking.recent-sessions");

/**
 * The process's sessions, the last one used at the end. It holds no state of theirs: it only lets the functions
 * that take no `pi` find a session, from any copy.
 */
function recentSessions(): WeakRef<Shared>[] {
  return ((globalThis as { [RECENT]?: WeakRef<Shared>[] })[RECENT] ??= []);
}

const isLive = (shared: Shared | undefined): boolean => [...(shared?.members ?? [])].some(isAlive);

function touch(shared: Shared): void {
  const recent = recentSessions();
  if (recent.at(-1)?.deref() === shared) return;
  const others = recent.filter((session) => session.deref() !== shared && isLive(session.deref()));
  recent.splice(0, recent.length, ...others, new WeakRef(shared));
}

/** The registry of `pi`'s session, made and guarded on first use. */
export function join(pi: ExtensionAPI): Registry {
  let found: Shared | undefined;
  const provide = (offer: object): void => {
    if ("registry" in offer && "members" in offer) found ??= offer as Shared;
  };
  emit(pi.events, TOOLSET_REGISTRY_CHANNEL, { provide });
  const shared: Shared = found ?? { registry: new Registry(), members: new Set() };
  if (!shared.members.has(pi)) {
    shared.members.add(pi);
    on(pi.events, TOOLSET_REGISTRY_CHANNEL, (query) => query.provide(shared));
    installGuard(pi, shared.registry, () => {
      touch(shared);
      return (shared.leader ??= pi) === pi;
    });
  }
  touch(shared);
  return shared.registry;
}

/** `pi`'s registry, or without one, that of the session last in use. */
export function findRegistry(pi?: ExtensionAPI): Registry | undefined {
  if (pi) return join(pi);
  return recentSessions()
    .map((session) => session.deref())
    .findLast(isLive)?.registry;
}
