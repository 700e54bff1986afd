import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Registry } from "../registry.ts";
import { restore } from "../store/restore.ts";
import { PendingBatch } from "../pi-workarounds/pending-calls.ts";
import { stripMasked } from "../pi-workarounds/strip-request.ts";
import { correctResult, explainUnrunCall } from "../pi-workarounds/gateway-results.ts";

/**
 * Keeps masked tools from being offered or run. Each extension that joins installs this, because Pi may discard
 * any one of them after it loads; `leads` is true for the one whose hooks do the work.
 * It avoids `turn_end`, for each of whose handlers Pi rebuilds the whole branch.
 */
export function installGuard(pi: ExtensionAPI, registry: Registry, leads: () => boolean): void {
  const batch = new PendingBatch();
  const led =
    <Event, Result>(handler: (event: Event, ctx: ExtensionContext) => Result) =>
    (event: Event, ctx: ExtensionContext): Result | undefined =>
      leads() ? handler(event, ctx) : undefined;
  const refusals = (): ReadonlyMap<string, string> => {
    registry.sync(pi);
    return registry.activeTools.refusals;
  };

  async function start(ctx: ExtensionContext): Promise<void> {
    registry.afterSync = () => {
      if (!batch.waiting.some((name) => registry.activeTools.refusals.has(name))) return;
      // Stopping the run is the only way left to withdraw the call.
      batch.started();
      ctx.abort();
    };
    await restore(pi, ctx, registry);
  }

  pi.on(
    "session_start",
    led((_event, ctx) => start(ctx)),
  );
  pi.on(
    "session_tree",
    led((_event, ctx) => start(ctx)),
  );
  pi.on(
    "model_select",
    led(() => void refusals()),
  );
  pi.on(
    "session_shutdown",
    led(({ reason }) => (reason === "reload" ? registry.storeBaseline(pi) : undefined)),
  );

  pi.on(
    "before_agent_start",
    led(async ({ systemPromptOptions }, ctx) => {
      // An SDK host need not bind extensions, and then no session_start comes.
      if (!registry.context) await start(ctx);
      // A later handler may activate the tool again, and must not bring its lines of the prompt back with it.
      for (const name of refusals().keys()) {
        Reflect.deleteProperty(systemPromptOptions.toolSnippets, name);
        Reflect.deleteProperty(systemPromptOptions.toolGuidelines, name);
      }
    }),
  );

  pi.on(
    "turn_start",
    led(() => {
      batch.started();
      registry.sync(pi);
      registry.storeBaseline(pi);
    }),
  );

  pi.on(
    "context_with_system",
    led(({ messages }) => {
      const masked = refusals();
      if (masked.size > 0) stripMasked(messages, masked);
    }),
  );

  pi.on(
    "tool_call",
    led(({ toolName, toolCallId, parentToolCallId }) => {
      if (parentToolCallId) batch.started();
      const reason = refusals().get(toolName);
      if (reason) return { block: true, reason };
      if (!parentToolCallId) batch.add(toolCallId, toolName);
      return undefined;
    }),
  );

  pi.on(
    "tool_execution_update",
    led(() => batch.started()),
  );
  pi.on(
    "tool_result",
    led((event) => correctResult(event, registry.activeTools.refusals)),
  );

  pi.on(
    "tool_execution_end",
    led((event) => {
      if (event.durationMs === undefined) batch.drop(event.toolCallId);
      else batch.started();
      explainUnrunCall(event, refusals());
    }),
  );
}
