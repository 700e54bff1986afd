import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isSessionTaken } from "@pi-consort/kit/extension/session-taken";
import { correctResult } from "../pi-workarounds/search-and-script-results.ts";
import { createSystemMessageFinder, stripMasked, updateLoader } from "../pi-workarounds/strip-request.ts";
import type { Registry } from "../registry.ts";
import type { CallGate } from "./calls.ts";

type Handler<Event, Result> = (event: Event, ctx: ExtensionContext) => Result;

/**
 * Keeps masked tools from being offered or run. Every extension that uses the library gets these hooks, because Pi
 * discards those of one that fails to load. `isLeader` is true for the one extension whose hooks do the work.
 * There is no `turn_end` hook, since Pi rebuilds the whole branch for each one.
 */
export function installGuard(pi: ExtensionAPI, registry: Registry, gate: CallGate, isLeader: () => boolean): void {
  function ifLeader<Event, Result>(handler: Handler<Event, Result>): Handler<Event, Result | undefined> {
    return (event, ctx) => (isLeader() ? handler(event, ctx) : undefined);
  }
  function findRefusals(): ReadonlyMap<string, string> {
    registry.sync(pi);
    return registry.activeTools.refusals;
  }

  const findSystemMessages = createSystemMessageFinder();
  const restoreBranch = ifLeader((_event, ctx) => registry.restore(pi, ctx));
  pi.on("session_start", restoreBranch);
  pi.on("session_tree", restoreBranch);
  pi.on(
    "model_select",
    ifLeader(() => void registry.sync(pi)),
  );
  pi.on(
    "session_shutdown",
    ifLeader((_event, ctx) => {
      if (registry.context && isSessionTaken(pi, ctx)) return;
      if (registry.context) registry.sync(pi);
      // A resume starts from the list of the last request, so what was stored for that one must stay.
      registry.activeTools.addStored(registry.choices);
      registry.storeBaseline(pi);
    }),
  );

  pi.on(
    "before_agent_start",
    ifLeader(async ({ systemPromptOptions }, ctx) => {
      // An SDK host need not bind extensions, and then no session_start comes.
      if (!registry.context) await registry.restore(pi, ctx);
      // A later handler may activate the tool again, and must not bring its lines of the prompt back with it.
      for (const name of findRefusals().keys()) {
        // A tool that is loaded during the run needs its lines.
        if (registry.state.resolution.waiting.has(name)) continue;
        Reflect.deleteProperty(systemPromptOptions.toolSnippets, name);
        Reflect.deleteProperty(systemPromptOptions.toolGuidelines, name);
      }
    }),
  );
  pi.on(
    "turn_start",
    ifLeader(() => {
      registry.sync(pi);
      registry.storeBaseline(pi);
    }),
  );
  pi.on(
    "context_with_system",
    ifLeader(({ messages }) => {
      const masked = findRefusals();
      if (masked.size > 0) stripMasked(findSystemMessages(messages), masked);
      if (registry.loader?.isRegistered) updateLoader(findSystemMessages(messages), registry.loader);
    }),
  );

  gate.install(pi, isLeader);
  pi.on(
    "tool_result",
    ifLeader((event) => correctResult(event, registry.activeTools.refusals)),
  );
}
