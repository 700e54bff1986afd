// Asks on every surface, and imports nothing of pi-consort. `askUser` does all this for you.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

const CHANNEL = "pi-consort:prompt";

function confirmEverywhere(pi: ExtensionAPI, ctx: ExtensionContext, title: string): Promise<boolean> {
  const id = crypto.randomUUID();
  const send = (type: string, fields = {}): void => pi.events.emit(CHANNEL, { type, id, ...fields });
  const announce = (): void => send("open", { prompt: { kind: "confirmation", title } });
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const closed = new AbortController();
  const ahead = new Set<unknown>();
  let stage: "joining" | "queued" | "open" = "joining";

  function close(status: string, isConfirmed = false): void {
    if (closed.signal.aborted) return;
    closed.abort();
    stopListening();
    stopAwaitingShutdown();
    send("close", { status });
    resolve(isConfirmed);
  }

  function open(): void {
    if (closed.signal.aborted) return;
    stage = "open";
    announce();
    void ctx.ui.confirm(title, "", { signal: closed.signal }).then((yes) => close("answered", yes));
  }

  const stopAwaitingShutdown = pi.on("session_shutdown", () => close("shutdown"));
  const stopListening = pi.events.on(CHANNEL, (data) => {
    const { type, id: about, surface, answer } = (data ?? {}) as Record<string, unknown>;
    if (type === "queue" && about !== id) send("ahead");
    else if (type === "ahead" && stage === "joining") ahead.add(about);
    else if (type === "close" && ahead.delete(about) && ahead.size === 0) queueMicrotask(open);
    else if (type === "attach" && stage === "open") announce();
    else if (type === "answer" && about === id) {
      const { confirmed, cancelled } = (answer ?? {}) as Record<string, unknown>;
      // Not at once, since other surfaces may have yet to hear `open`.
      if (cancelled === true) queueMicrotask(() => close("cancelled"));
      else if (typeof confirmed === "boolean") queueMicrotask(() => close("answered", confirmed));
      else send("refused", { surface, reason: "confirmed must be true or false" });
    }
  });
  ctx.signal?.addEventListener("abort", () => close("aborted"), { signal: closed.signal });

  send("queue");
  stage = "queued";
  if (ahead.size === 0) open();
  return promise;
}

export default function askPlain(pi: ExtensionAPI): void {
  pi.registerCommand("tea", {
    description: "Ask a question on every surface",
    async handler(_args, ctx) {
      if (!ctx.hasUI) return;
      const { ui } = ctx;
      if (await confirmEverywhere(pi, ctx, "Time for tea?")) ui.notify("Put the kettle on.");
    },
  });
}
