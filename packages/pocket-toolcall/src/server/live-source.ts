import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { followSession } from "@pi-consort/kit/follow-session";
import { itemsOfMessage } from "@pi-consort/session-model/messages";
import type { ToolCallRegistry } from "../library/registry.ts";
import type { Item } from "../wire.ts";
import { Feed, type Source } from "./feed.ts";
import { toWireItem } from "./wire-items.ts";

/** The session that is running. `onChange` is called for each of its events, until `stop`. */
export function followLive(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  registry: ToolCallRegistry,
  onChange: () => void,
): Source & { stop(): void } {
  const feed = new Feed(ctx.cwd, onChange);
  // It reads the session now, so that the first tab does not wait for a long one.
  const followed = followSession(pi, ctx, feed.branch);
  /** Pi tells of a message's end before it stores it, so it stays here until the feed has read one more. */
  let streaming: { message: object; answersBefore: number } | undefined;

  function refresh(): void {
    followed.catchUp();
    if (streaming?.answersBefore !== feed.branch.transcript.answers || ctx.isIdle()) streaming = undefined;
  }

  function onMessage({ message }: { message: { role: string } }): void {
    refresh();
    if (message.role === "assistant") streaming = { message, answersBefore: feed.branch.transcript.answers };
    onChange();
  }

  const stops = [
    () => followed.stop(),
    pi.on("message_update", onMessage),
    pi.on("message_end", onMessage),
    pi.on("agent_start", onChange),
    pi.on("agent_settled", onChange),
    pi.on("session_tree", onChange),
  ];

  return {
    feed,
    refresh,
    pending: () =>
      itemsOfMessage(streaming?.message)
        // A command that is still streaming is not worth parsing for each frame.
        .map((item) => (item.type === "call" ? item : toWireItem(item, ctx.cwd)))
        .map((item, index, { length }): Item => {
          if (item.type === "thinking") return { ...item, streaming: index === length - 1 };
          return item.type === "call"
            ? {
                type: "call",
                id: item.id,
                name: item.name,
                status: item.status,
                at: item.at,
                streaming: true,
                line: registry.describe({ ...item, streaming: true }),
              }
            : item;
        }),
    status: () => ({ name: pi.getSessionName(), busy: !ctx.isIdle() }),
    stop: () => stops.forEach((stop) => stop()),
  };
}
