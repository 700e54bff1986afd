import { useLayoutEffect, useState } from "preact/hooks";
import { pair } from "./credential.ts";

const TIMEOUT_MS = 15_000;
/** The fewest characters of a whole code, and of a whole id of a Pi. */
const CODE_LENGTH = 32;
const ID_LENGTH = 8;

export type LinkState =
  | { step: "none" | "pairing" | "incomplete" }
  | { step: "refused"; reason: string }
  | { step: "unreachable"; retry: () => void };

export function readLink({ hash }: { hash: string } = location): { pair?: string; pi?: string } {
  // A link that was copied from several lines of a terminal has their margins in it.
  return Object.fromEntries(new URLSearchParams(hash.slice(1).replace(/%(20|0A|0D)/gi, "")));
}

export const isHomeScreenApp = (): boolean => matchMedia("(display-mode: standalone)").matches;

// In each list the first match counts: Edge also calls itself Chrome, and Android calls itself Linux.
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = { iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, Mac: /Mac/, Windows: /Windows/, Linux: /Linux/ };

/** What `/pocket devices` shows, such as "Safari on iPhone". */
function nameDevice(userAgent: string): string {
  const find = (patterns: Record<string, RegExp>): string | undefined =>
    Object.entries(patterns).find(([, pattern]) => pattern.test(userAgent))?.[0];
  return [isHomeScreenApp() ? "Home Screen app" : (find(BROWSERS) ?? "A browser"), find(SYSTEMS)]
    .filter(Boolean)
    .join(" on ");
}

/**
 * Takes the link that the page was opened with, or that is put into its address later. A pairing link has a code and
 * a Pi, and a notification's link only a Pi. `forget` drops a failure.
 */
export function usePairingLink(onPiNamed: (id: string) => void): [LinkState, forget: () => void] {
  const [state, setState] = useState<LinkState>({ step: readLink().pair !== undefined ? "pairing" : "none" });

  function redeem(code: string): void {
    setState({ step: "pairing" });
    pair(code, nameDevice(navigator.userAgent), AbortSignal.timeout(TIMEOUT_MS)).then(
      (reason) => setState(reason === undefined ? { step: "none" } : { step: "refused", reason }),
      () => setState({ step: "unreachable", retry: () => redeem(code) }),
    );
  }

  function takeLink(): void {
    const { pair: code, pi } = readLink();
    if (code === undefined && pi === undefined) return;
    history.replaceState(null, "", location.pathname);
    if ((code !== undefined && code.length < CODE_LENGTH) || (pi !== undefined && pi.length < ID_LENGTH))
      return setState({ step: "incomplete" });
    setState({ step: "none" });
    if (pi) onPiNamed(pi);
    if (code !== undefined) redeem(code);
  }

  useLayoutEffect(() => {
    takeLink();
    addEventListener("hashchange", takeLink);
    return () => removeEventListener("hashchange", takeLink);
  }, []);
  return [state, () => setState({ step: "none" })];
}
