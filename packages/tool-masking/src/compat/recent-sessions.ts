// Lets the library's functions that take no `pi` find a session, from any copy. It holds none of a session's state.
import type { SharedToolsets } from "./shared-toolsets.ts";
import { toSharedToolsets } from "./use-first-release.ts";

const RECENT = Symbol.for("pi-consort.tool-masking.recent-sessions");

/** The process's sessions, with the one last in use at the end. Release 0.1.0 adds its objects too. */
function listRecent(): WeakRef<object>[] {
  return ((globalThis as { [RECENT]?: WeakRef<object>[] })[RECENT] ??= []);
}

const isLive = (session: WeakRef<object>): boolean => toSharedToolsets(session.deref())?.isLive() ?? false;

export function noteInUse(shared: SharedToolsets): void {
  const recent = listRecent();
  if (recent.at(-1)?.deref() === shared) return;
  const others = recent.filter((session) => session.deref() !== shared && isLive(session));
  recent.splice(0, recent.length, ...others, new WeakRef(shared));
}

export function findLastInUse(): SharedToolsets | undefined {
  return toSharedToolsets(listRecent().findLast(isLive)?.deref());
}
