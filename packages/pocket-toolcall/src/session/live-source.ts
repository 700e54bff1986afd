import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { followSession } from "@pi-consort/kit/calls/follow-session";
import { itemsOfMessage } from "@pi-consort/session-model/messages";
import type { ToolCallRegistry } from "@pi-consort/call-wording/registry";
import type { Item } from "../protocol/transcript.ts";
import type { ActivityWatch } from "./activity.ts";
import { Feed, type Source } from "./feed.ts";
import { toWireItem } from "./wire-items.ts";

/** The session that is running. `onChange` is called for each of its events, until `stop`. */
export function followLive(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  registry: ToolCallRegistry,
  activity: ActivityWatch,
  feedName: string,
  onChange: () => void,
): Source & { stop(): void } {
  const feed = new Feed(ctx.cwd, onChange, feedName);
  // It reads the session now, so that the first tab does not wait for a long one.
  const followed = followSession(pi, ctx, feed.branch);
  /** Pi tells of a message's end before it stores it, so it stays here until the feed has read one more. */
  let streaming: { message: object; answersBefore: number } | undefined;

  /** Pi reads the whole session to find it. */
  let name = pi.getSessionName();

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
    pi.on("session_tree", onChange),
    pi.on("session_info_changed", () => {
      name = pi.getSessionName();
      onChange();
    }),
  ];

  function listStreamingItems(): Item[] {
    return itemsOfMessage(streaming?.message)
      // A command that is still streaming is not worth parsing for each frame.
      .map((item) => (item.type === "call" ? item : toWireItem(item, ctx.cwd)))
      .map((item, index, { length }): Item => {
        if (item.type === "thinking") return { ...item, streaming: index === length - 1 };
        if (item.type !== "call") return item;
        const { id, name, status, at } = item;
        const line = registry.describe({ ...item, streaming: true });
        return { type: "call", id, name, status, at, streaming: true, line };
      });
  }

  function listUserCommand(): Item[] {
    const { command, isDeferred } = activity.runningCommand ?? {};
    const state = isDeferred ? "Started. Its result comes when Pi's run is over." : "… running";
    return command === undefined ? [] : [{ type: "command", text: `$ ${command}\n${state}`, status: "running" }];
  }

  return {
    feed,
    refresh,
    pending: () => [...listStreamingItems(), ...listUserCommand()],
    status: () => ({ name, busy: !ctx.isIdle(), ...activity.status }),
    stop: () => stops.forEach((stop) => stop()),
  };
}
