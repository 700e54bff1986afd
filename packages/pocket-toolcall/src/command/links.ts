// A link holds a secret, so it goes only into a notification, and never into a report.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { getCapabilities, hyperlink } from "@earendil-works/pi-tui";
import { report, tell } from "@pi-consort/kit/commands/report";
import { renderUnicodeCompact } from "uqr";
import { DEFAULT_HOST } from "../hub/access.ts";
import { LINK_MINUTES } from "../hub/devices.ts";
import type { ReadOnlyPage } from "../hub/read-only.ts";
import type { Pairing } from "../pocket.ts";

const LINK_IS_PRIVATE = "The link is in a notification, which pi-consort-acp shows only with --forward-notify.";
const OPEN_TO_NETWORK = "It is open to your network, without encryption.";
/** A camera needs these, whatever the terminal's theme. */
const WHITE_ON_BLACK = "\x1b[22m\x1b[38;5;231m\x1b[48;5;16m";
const DEFAULT_COLOURS = "\x1b[39m\x1b[49m";

export interface LinkReport {
  text: string;
  link: string;
  hasQrCode?: boolean;
}

export function describeReadOnly({ link, isLoopback }: ReadOnlyPage): LinkReport {
  const text = "This session is served until /pocket stop. Whoever has its link can read it.";
  return { text: isLoopback ? text : `${text} ${OPEN_TO_NETWORK}`, link };
}

export function describePairing({ link, config: { host = DEFAULT_HOST, publicUrl }, hasMoved }: Pairing): LinkReport {
  const isLoopback = /^(localhost|127\..*|::1)$/i.test(host);
  const sentences = [
    `The link pairs one device, within ${LINK_MINUTES} minutes. That device can then run commands as you.`,
    !isLoopback && OPEN_TO_NETWORK,
    isLoopback &&
      !publicUrl &&
      "It works on this computer only: for a phone, set host or publicUrl in pocket.json, and type this again.",
    hasMoved && "Another program has the usual port, so devices that were paired there must pair again.",
  ];
  return { text: sentences.filter(Boolean).join(" "), link, hasQrCode: true };
}

function drawQrCode(link: string): string {
  const lines = renderUnicodeCompact(link, { border: 2 }).split("\n");
  // Wrapped, it could not be scanned. A notification has a margin on each side.
  const needed = (lines[0]?.length ?? 0) + 2;
  if (needed > process.stdout.columns) return `The QR code needs a window of ${needed} columns.`;
  return lines.map((line) => WHITE_ON_BLACK + line + DEFAULT_COLOURS).join("\n");
}

export function showLink(pi: ExtensionAPI, ctx: ExtensionContext, { text, link, hasQrCode }: LinkReport): void {
  if (ctx.mode !== "tui") {
    report(pi, ctx, { text: `${text} ${LINK_IS_PRIVATE}` });
    return tell(ctx, link);
  }
  // A terminal can't tell where a wrapped link ends, unless it is marked.
  const marked = getCapabilities().hyperlinks ? hyperlink(link, link) : link;
  ctx.ui.notify([text, marked, ...(hasQrCode ? [drawQrCode(link)] : [])].join("\n"));
}
