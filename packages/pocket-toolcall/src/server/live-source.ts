import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { ToolCallRegistry } from "../library/registry.ts";
import type { Item } from "../wire.ts";
import { Feed, itemsOf, type Source } from "./feed.ts";

/** The session that is running. `onChange` is called for each of its events, until `stop`. */
export function followLive(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  registry: ToolCallRegistry,
  onChange: () => void,
): Source & { stop(): void } {
  const { sessionManager } = ctx;
  const feed = new Feed();
  /** Pi tells of a message's end before it stores it, so it stays here until the feed has read one more. */
  let streaming: { message: object; answersBefore: number } | undefined;

  function refresh(): void {
    feed.follow(sessionManager.getLeafId(), (id) => sessionManager.getEntry(id));
    if (streaming && streaming.answersBefore !== feed.answers) streaming = undefined;
    if (!ctx.isIdle()) return;
    streaming = undefined;
    feed.stopUnfinished();
  }

  // Now, so that the first tab does not wait for a long session to be read.
  refresh();

  const after =
    <Event>(handle: (event: Event) => void = () => undefined) =>
    (event: Event): void => {
      refresh();
      handle(event);
      onChange();
    };
  const onMessage = after(({ message }: { message: { role: string } }) => {
    if (message.role === "assistant") streaming = { message, answersBefore: feed.answers };
  });
  const stops = [
    pi.on("message_update", onMessage),
    pi.on("message_end", onMessage),
    pi.on(
      "tool_execution_update",
      after(({ toolCallId, partialResult }) => feed.progress(toolCallId, partialResult)),
    ),
    // In a parallel batch, Pi stores no result until the last call has ended.
    pi.on(
      "tool_execution_end",
      after((event) => feed.finish({ ...(event.result as object), ...event, timestamp: Date.now() })),
    ),
    pi.on("agent_start", after()),
    pi.on("agent_settled", after()),
    pi.on("session_tree", after()),
  ];

  return {
    feed,
    refresh,
    pending: () =>
      itemsOf({ ...streaming?.message }).map((item, index, { length }): Item => {
        if (item.type === "thinking") return { ...item, streaming: index === length - 1 };
        return item.type === "call"
          ? { ...item, args: undefined, streaming: true, line: registry.describe({ ...item, streaming: true }) }
          : item;
      }),
    status: () => ({ name: pi.getSessionName(), busy: !ctx.isIdle() }),
    stop: () => stops.forEach((stop) => stop()),
  };
}
