import { oneLine } from "@pi-consort/kit/text";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Server } from "./connection/server.ts";
import type { PageState } from "./connection/state.ts";
import { useSession } from "./connection/use-session.ts";
import { registry } from "./reading/modules.ts";
import { Tiles } from "./reading/tiles.tsx";
import { Transcript } from "./reading/transcript.tsx";

export interface SlotProps {
  state: PageState;
  /** False while a tile's session is open. */
  isLive: boolean;
}

type Slot = (props: SlotProps) => ComponentChildren;

/** What the paired page adds. */
export interface Slots {
  /** In the header, before "Sessions". */
  Buttons?: Slot;
  /** Above the tiles. */
  Aside?: Slot;
  /** Stays at the bottom of the window. */
  Footer?: Slot;
  /** Beside a turn's line of changed files. `fromLast` is 0 for the latest such line. */
  ChangesButton?: (props: { fromLast: number }) => ComponentChildren;
}

const sessionInUrl = (): string | undefined => new URLSearchParams(location.hash.slice(1)).get("session") ?? undefined;

function statusOf({ connection, refusal, session }: PageState, isLive: boolean): string {
  if (refusal) return "Not available";
  if (connection !== "open")
    return {
      connecting: "Connecting",
      lost: "Reconnecting",
      silent: "Not responding",
      refused: "Not available",
      closed: "Closed",
    }[connection];
  return !isLive ? "Another session" : session?.busy ? "Working" : "Live";
}

/** Keeps the end in view while the reader is there, and their place when earlier items come. */
function useScrollPlace({ items, from, epoch }: PageState): void {
  const page = document.documentElement;
  const last = useRef({ items, from, epoch });
  const fromEnd = page.scrollHeight - page.scrollTop - page.clientHeight;
  useLayoutEffect(() => {
    const before = last.current;
    last.current = { items, from, epoch };
    if (items === before.items) return;
    const keepsPlace = epoch === before.epoch && from < before.from;
    if (keepsPlace || epoch !== before.epoch || fromEnd < 60)
      page.scrollTop = page.scrollHeight - page.clientHeight - (keepsPlace ? fromEnd : 0);
  });
}

export function SessionPage({ server, slots = {} }: { server: Server; slots?: Slots }): ComponentChildren {
  const [id, setId] = useState(sessionInUrl);
  const [showsTiles, setShowsTiles] = useState(false);
  const [, setModulesSeen] = useState(0);
  const [state, showEarlier] = useSession(server, id);
  const { Buttons, Aside, Footer } = slots;
  const slotProps = { state, isLive: id === undefined };
  const title = oneLine(state.session?.title ?? "") || "Pocket";
  const status = statusOf(state, id === undefined);

  useLayoutEffect(() => {
    addEventListener("hashchange", () => setId(sessionInUrl()));
    registry.onChange(() => setModulesSeen((times) => times + 1));
  }, []);
  useEffect(() => void (document.title = title), [title]);
  useScrollPlace(state);

  return (
    <div class={showsTiles ? "app shows-tiles" : "app"}>
      <header>
        {id !== undefined && <a href="#">← Live session</a>}
        <div class="heading">
          <h1>{title}</h1>
          <p>{oneLine(state.session?.project ?? "")}</p>
        </div>
        <p role="status" class="status" data-status={status}>
          {status}
        </p>
        {Buttons && <Buttons {...slotProps} />}
        <button
          class="tiles-button"
          aria-expanded={showsTiles}
          aria-controls="sessions"
          onClick={() => setShowsTiles(!showsTiles)}
        >
          Sessions
        </button>
      </header>
      <aside onClick={({ target }) => target instanceof HTMLAnchorElement && setShowsTiles(false)}>
        {Aside && <Aside {...slotProps} />}
        <Tiles tiles={state.tiles} openId={id} />
      </aside>
      <main>
        {state.from > 0 && <button onClick={showEarlier}>Show earlier</button>}
        <div role="log" aria-label="Transcript" aria-busy={state.session?.busy}>
          <Transcript {...state} />
        </div>
        {state.connection === "open" && state.items.length === 0 && (
          <p class="quiet empty">Nothing has been said yet.</p>
        )}
        {state.connection === "closed" && (
          <p class="quiet empty">Pi has closed this page. Type /pocket there for a new link.</p>
        )}
        {state.refusal && (
          <p role="alert" class="empty">
            {state.refusal}
          </p>
        )}
      </main>
      {Footer && (
        <footer>
          <Footer {...slotProps} />
        </footer>
      )}
    </div>
  );
}
