import { useEffect, useRef, useState } from "preact/hooks";
import { PAGE_SIZE, type Update } from "../wire.ts";
import { loader } from "./modules.ts";
import { applyUpdate, INITIAL_STATE, type PageState } from "./state.ts";

const RETRY_MS = 1000;

/** EventSource does not say why it was refused. */
async function refusalAt(url: string): Promise<string | undefined> {
  const stop = new AbortController();
  try {
    const response = await fetch(url, { signal: stop.signal });
    return response.ok ? undefined : await response.text();
  } catch {
    return undefined;
  } finally {
    stop.abort();
  }
}

/** Follows a session. Each connection starts with the whole window, so a reconnection can neither miss nor repeat. */
export function useSession(id: string | undefined): [PageState, showEarlier: () => void] {
  const [state, setState] = useState(INITIAL_STATE);
  const isClosed = useRef(false);
  const showEarlier = useRef<() => void>(() => undefined);

  useEffect(() => {
    if (isClosed.current) return undefined;
    let current = INITIAL_STATE;
    let stream: EventSource | undefined;
    let retry: number | undefined;
    const set = (next: PageState): void => setState((current = next));
    const disconnect = (): void => {
      stream?.close();
      stream = undefined;
      clearTimeout(retry);
    };

    function connect(from = current.from): void {
      disconnect();
      if (isClosed.current) return;
      const url = `events?${new URLSearchParams({ ...(id && { session: id }), epoch: current.epoch ?? "", from: String(from) })}`;
      const opened = (stream = new EventSource(url));
      opened.onmessage = ({ data }: MessageEvent<string>) => {
        const update = JSON.parse(data) as Update;
        if (update.modules) void loader.sync(update.modules);
        isClosed.current = update.closed === true;
        if (update.closed) disconnect();
        set(applyUpdate(current, update));
      };
      opened.onerror = async () => {
        const wasRefused = opened.readyState === EventSource.CLOSED;
        opened.close();
        const refusal = wasRefused ? await refusalAt(url) : undefined;
        if (stream !== opened) return;
        set({ ...current, connection: "lost", refusal });
        retry = setTimeout(() => connect(), refusal ? 5 * RETRY_MS : RETRY_MS);
      };
    }

    showEarlier.current = () => {
      current = { ...current, wentBack: true };
      connect(Math.max(0, current.from - PAGE_SIZE));
    };
    setState(({ tiles }) => (current = { ...INITIAL_STATE, tiles }));
    connect();
    // A browser gives a site six connections, so a tab in the background lets its one go.
    const onVisibility = (): void => (document.hidden ? disconnect() : connect());
    document.addEventListener("visibilitychange", onVisibility);
    return () => {
      document.removeEventListener("visibilitychange", onVisibility);
      disconnect();
    };
  }, [id]);

  return [state, () => showEarlier.current()];
}
