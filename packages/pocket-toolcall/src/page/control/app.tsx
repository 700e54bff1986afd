import { oneLine } from "@pi-consort/session-model/text";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { credentials, readPairing } from "./device/credential.ts";
import { HowToPair } from "./device/how-to-pair.tsx";
import { usePairingLink } from "./device/pairing-link.ts";
import { recallChoice, recallTabChoice, rememberChoice, usePis } from "./device/pis.ts";
import { useStored } from "../stored.ts";
import { startDelivering } from "./messages/outbox.ts";
import { findRestarted, useWorkplaces } from "./messages/workplace.ts";
import { PiPage } from "./pi-page.tsx";

function Screen({ title, children }: { title: string; children?: ComponentChildren }): ComponentChildren {
  useEffect(() => void (document.title = `${title} · Pocket`), [title]);
  return (
    <main class="screen" aria-live="polite">
      <img src="icon.svg" alt="" />
      <h1>{title}</h1>
      {children}
    </main>
  );
}

function PairedDevice({ onAccepted }: { onAccepted: () => void }): ComponentChildren {
  const { pis, isUnreachable } = usePis();
  const [piId, setPiId] = useState<string>();
  useEffect(startDelivering, []);
  useWorkplaces(pis, piId);
  useLayoutEffect(() => void (pis && onAccepted()), [pis === undefined]);

  function choosePi(id: string): void {
    // A tile in the address is a session of the Pi that is being left.
    if (id !== recallChoice() && location.hash) history.replaceState(null, "", location.pathname);
    rememberChoice(id);
    setPiId(id);
  }

  // From a Pi that ends the page moves on only to its restart, so that what the user types can't go to another.
  useLayoutEffect(() => {
    const first =
      piId === undefined &&
      (pis?.find(({ id }) => id === recallChoice()) ?? (recallTabChoice() === undefined && pis?.[0]));
    const next = first || (pis && findRestarted(piId ?? recallTabChoice(), pis));
    if (next) choosePi(next.id);
  }, [pis]);

  // A Pi that joins again gets a fresh page, since the old one is closed.
  const joinedAt = useRef<number>(undefined);
  joinedAt.current = pis?.find(({ id }) => id === piId)?.joinedAt ?? joinedAt.current;

  if (pis && piId)
    return <PiPage key={`${piId} ${joinedAt.current ?? ""}`} piId={piId} pis={pis} choosePi={choosePi} />;
  if (pis?.length && !pis.some(({ id }) => id === recallChoice()) && recallTabChoice() !== undefined)
    return (
      <Screen title="This tab's Pi has ended">
        <p>Choose another. What you had typed stays with its project.</p>
        {pis.map(({ id, title, project }) => (
          <button key={id} onClick={() => choosePi(id)}>
            {oneLine(`${title} (${project})`)}
          </button>
        ))}
      </Screen>
    );
  if (!isUnreachable && pis?.length !== 0) return <Screen title="Connecting" />;
  return (
    <Screen title="No Pi answers">
      <p>
        Check the network, or type <code>/pocket control</code> in Pi. This page keeps trying, and keeps your draft.
      </p>
    </Screen>
  );
}

export function App(): ComponentChildren {
  useStored(credentials);
  // Each link that names a Pi starts the page afresh, at that Pi's live session.
  const [linksOpened, setLinksOpened] = useState(0);
  const [link, forgetLink] = usePairingLink((piId) => {
    rememberChoice(piId);
    setLinksOpened((times) => times + 1);
  });
  const pairing = readPairing();
  if (link.step === "pairing") return <Screen title="Pairing" />;
  if (link.step === "incomplete")
    return (
      <Screen title="This link is incomplete">
        <p>Its end is missing. If it takes several lines in the terminal, copy them all, or scan the QR code.</p>
        {pairing === "paired" ? <button onClick={forgetLink}>Go on without it</button> : <HowToPair />}
      </Screen>
    );
  if (pairing === "paired") return <PairedDevice key={linksOpened} onAccepted={forgetLink} />;
  if (link.step === "unreachable")
    return (
      <Screen title="Pi can't be reached">
        <p>Check the network, and that Pi still runs.</p>
        <button class="primary" onClick={link.retry}>
          Try again
        </button>
      </Screen>
    );
  if (link.step === "refused")
    return (
      <Screen title="This link did not pair the device">
        <p>{link.reason}</p>
        <HowToPair />
      </Screen>
    );
  return (
    <Screen title={`This device is ${pairing === "revoked" ? "no longer" : "not"} paired`}>
      <HowToPair />
    </Screen>
  );
}
