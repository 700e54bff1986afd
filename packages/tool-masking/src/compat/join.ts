// How a copy of the library finds its session's shared object, and which copy is the host.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { emit, TOOLSET_REGISTRY_CHANNEL } from "@pi-consort/contracts";
import { isLoading } from "../pi-workarounds/extension-state.ts";
import type { Registry } from "../registry.ts";
import { becomeHost } from "./host.ts";
import { findLastInUse, noteInUse } from "./recent-sessions.ts";
import { SHARED_VERSION, type SharedToolsets } from "./shared-toolsets.ts";
import { toSharedToolsets } from "./use-first-release.ts";

function askOtherCopies(pi: ExtensionAPI): SharedToolsets | undefined {
  let found: SharedToolsets | undefined;
  emit(pi.events, TOOLSET_REGISTRY_CHANNEL, { provide: (offer) => void (found ??= toSharedToolsets(offer)) });
  return found;
}

/** The shared object of `pi`'s session. The first copy is the host, until a newer one loads. */
export function join(pi: ExtensionAPI): SharedToolsets {
  const shared = askOtherCopies(pi) ?? becomeHost().shared;
  const handOver = shared.version < SHARED_VERSION && isLoading(pi) ? shared.handOver() : undefined;
  if (handOver) becomeHost({ previous: { shared, handOver } });
  shared.join(pi);
  noteInUse(shared);
  return shared;
}

/** Makes the copy with `/toolsets` the host. Undefined if the package is loaded twice, and the other one is. */
export function joinAsHost(pi: ExtensionAPI): Registry | undefined {
  const found = askOtherCopies(pi);
  const handOver = found?.handOver();
  if (found && !handOver) return undefined;
  const { shared, registry } = becomeHost({
    previous: found && handOver && { shared: found, handOver },
    hasCommand: true,
  });
  shared.join(pi);
  noteInUse(shared);
  return registry;
}

/** `pi`'s session, or without one, the session last in use. */
export function findShared(pi?: ExtensionAPI): SharedToolsets | undefined {
  return pi ? join(pi) : findLastInUse();
}
