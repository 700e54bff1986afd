import { useEffect, useRef, useState } from "preact/hooks";
import { PAGE_SIZE } from "../../protocol/transcript.ts";
import { Follower } from "./follow.ts";
import type { Server } from "./server.ts";
import { applyUpdate, INITIAL_STATE, type PageState } from "./state.ts";

/** Follows a session. Each connection starts with the whole window, so a reconnection can neither miss nor repeat. */
export function useSession(server: Server, id: string | undefined): [PageState, showEarlier: () => void] {
  const [state, setState] = useState(INITIAL_STATE);
  const showEarlier = useRef<() => void>(() => undefined);

  useEffect(() => {
    if (state.connection === "closed") return undefined;
    let current: PageState = { ...INITIAL_STATE, tiles: state.tiles };
    let wantedFrom: number | undefined;
    const set = (next: PageState): void => setState((current = next));
    set(current);
    const follower = new Follower(server, {
      path: () =>
        `events?${new URLSearchParams({ ...(id && { session: id }), epoch: current.epoch ?? "", from: String(wantedFrom ?? current.from) })}`,
      onUpdate(update) {
        wantedFrom = undefined;
        set(applyUpdate(current, update));
      },
      onSummary: (session) => id ?? set({ ...current, connection: "open", refusal: undefined, session }),
      onTrouble: (trouble) => set({ ...current, refusal: undefined, ...trouble }),
    });
    showEarlier.current = () => {
      current = { ...current, wentBack: true };
      wantedFrom = Math.max(0, current.from - PAGE_SIZE);
      follower.connect();
    };
    return () => follower.stop();
  }, [server, id]);

  return [state, () => showEarlier.current()];
}
