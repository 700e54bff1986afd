import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { BELL_CHANNEL, emit, on, PROMPT_CHANNEL } from "@pi-consort/contracts";
import { once } from "../extension/once.ts";

/**
 * Rings the terminal's bell for each prompt that opens, whoever asks it. Each extension that asks calls this, since
 * each can be installed alone. The first to start does the work, and loads the code at its first prompt.
 */
export function ringForPrompts(pi: ExtensionAPI): void {
  const load = once(async () => (await import("./ring.ts")).createRinger());
  pi.on("session_start", (_event, ctx) => {
    let others = 0;
    emit(pi.events, BELL_CHANNEL, { taken: () => void others++ });
    if (others > 0 || ctx.mode !== "tui") return;
    on(pi.events, BELL_CHANNEL, (query) => query.taken());
    let openId: string | undefined;
    on(pi.events, PROMPT_CHANNEL, async (message) => {
      if (message.type === "close" && message.id === openId) openId = undefined;
      // A prompt is announced again for each surface that attaches.
      if (message.type !== "open" || message.id === openId || message.prompt.requested) return;
      openId = message.id;
      const ring = await load();
      if (openId === message.id) ring(ctx, message.prompt);
    });
  });
}
