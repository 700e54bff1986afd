import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { PAGE_SIZE, type SessionSummary } from "../../protocol/transcript.ts";
import { Stored } from "../stored.ts";
import { Follower, type Server } from "./follow.ts";
import { applyUpdate, INITIAL_STATE, type PageState } from "./state.ts";

/** Where each session's window began. */
const windows = new Stored<{ epoch: string; from: number }>("window", { ofTab: true });

const isWhole = ({ from, items, length = 0 }: PageState): boolean => from + items.length >= length;

/** A large window comes in pieces. Until it is whole the one before stays, or the page would shrink and grow. */
function withWindowOf({ epoch, from, items, firstRun, earlier }: PageState, state: PageState): PageState {
  return { ...state, epoch, from, items, firstRun, earlier };
}

/** Follows a session. Each connection starts with the whole window, so a reconnection can neither miss nor repeat. */
export function useSession(server: Server, id: string | undefined): [PageState, showEarlier: () => void] {
  const [state, setState] = useState(INITIAL_STATE);
  const showEarlier = useRef<() => void>(() => undefined);
  const lastServer = useRef(server);

  useLayoutEffect(() => {
    const isSamePi = lastServer.current === server;
    lastServer.current = server;
    if (isSamePi && state.connection === "closed") return undefined;
    const windowKey = `${server.id ?? ""} ${id ?? ""}`;
    let wanted = windows.get(windowKey) ?? { epoch: "", from: 0 };
    let current: PageState = { ...INITIAL_STATE, tiles: isSamePi ? state.tiles : [] };
    let shown = current;
    const set = (next: PageState): void => {
      current = next;
      setState((shown = isWhole(next) ? next : withWindowOf(shown, next)));
    };
    const hear = (live: SessionSummary): void => {
      const session = id === undefined ? live : current.session;
      set({ ...current, connection: "open", refusal: undefined, isOffline: false, session, live });
    };
    set(current);
    const follower = new Follower(server, {
      path: () =>
        `events?${new URLSearchParams({ ...(id && { session: id }), epoch: wanted.epoch, from: String(wanted.from) })}`,
      onUpdate(update) {
        if (update.reset) windows.set(windowKey, (wanted = update.reset));
        set(applyUpdate(current, update));
      },
      onSummary: hear,
      onTrouble: (trouble) => set({ ...current, refusal: undefined, isOffline: false, ...trouble }),
    });
    showEarlier.current = () => {
      wanted = { ...wanted, from: Math.max(0, shown.from - PAGE_SIZE) };
      follower.connect();
    };
    return () => follower.stop();
  }, [server, id]);

  return [state, () => showEarlier.current()];
}
