import { useLayoutEffect, useState } from "preact/hooks";
import { pair } from "./credential.ts";
import { nameDevice } from "./name.ts";

const PATIENCE_MS = 15_000;

export type LinkState =
  { step: "none" | "pairing" } | { step: "refused"; reason: string } | { step: "unreachable"; retry: () => void };

const readLink = (): { pair?: string; pi?: string } => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Pairs by the link that the page was opened with, or that is put into its address later. `forget` drops a failure. */
export function usePairingLink(onPiNamed: (id: string) => void): [LinkState, forget: () => void] {
  const [state, setState] = useState<LinkState>({ step: readLink().pair !== undefined ? "pairing" : "none" });

  function redeem(code: string): void {
    setState({ step: "pairing" });
    pair(code, nameDevice(navigator.userAgent), AbortSignal.timeout(PATIENCE_MS)).then(
      (reason) => setState(reason === undefined ? { step: "none" } : { step: "refused", reason }),
      () => setState({ step: "unreachable", retry: () => redeem(code) }),
    );
  }

  function takeLink(): void {
    const { pair: code, pi } = readLink();
    if (code === undefined) return;
    history.replaceState(null, "", location.pathname);
    if (pi) onPiNamed(pi);
    redeem(code);
  }

  useLayoutEffect(() => {
    takeLink();
    addEventListener("hashchange", takeLink);
    return () => removeEventListener("hashchange", takeLink);
  }, []);
  return [state, () => setState({ step: "none" })];
}
