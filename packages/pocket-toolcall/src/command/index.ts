import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Report, report, tell } from "@pi-consort/kit/commands/report";
import { count, messageOf } from "@pi-consort/session-model/text";
import { usage } from "@pi-consort/kit/commands/usage";
import { hyperlink } from "@earendil-works/pi-tui";
import { renderUnicodeCompact } from "uqr";
import type { Pairing, Pocket } from "../pocket.ts";
import { NEW_SESSION_ARGUMENT } from "../session/control/steering.ts";
import { Devices, LINK_MINUTES, type PairedDevice } from "../hub/devices.ts";
import { DEFAULT_HOST } from "../hub/access.ts";
import type { ReadOnlyPage } from "../hub/read-only.ts";
import { findHosting, tellHost } from "../tasks/hosted/link.ts";
import { forgetProject, identifyProject } from "../tasks/projects.ts";
import { runTasksCommand } from "./tasks.ts";

export { Pocket } from "../pocket.ts";
export { decideTrust, holdTask } from "../tasks/at-desk.ts";
export { runHosted } from "../tasks/hosted/index.ts";

const SYNTAX = "/pocket [control | devices [revoke ID | revoke all] | tasks | forget | stop]";
const LINK_IS_PRIVATE = "The link is in a notification, which pi-consort-acp shows only with --forward-notify.";
const OPEN_TO_NETWORK = "It is open to your network, without encryption.";
const HAS_MOVED = "Another program has the usual port, so devices that were paired there must pair again.";
/** A camera needs these, whatever the terminal's theme. */
const WHITE_ON_BLACK = "\x1b[22m\x1b[38;5;231m\x1b[48;5;16m";
const DEFAULT_COLOURS = "\x1b[39m\x1b[49m";
/** A notification has a column free on each side. */
const MARGINS = 2;

interface LinkReport {
  text: string;
  link: string;
  hasQrCode?: boolean;
}

function describeReadOnly({ link, isLoopback }: ReadOnlyPage): LinkReport {
  const text = "This session is served until /pocket stop. Whoever has its link can read it.";
  return { text: isLoopback ? text : `${text} ${OPEN_TO_NETWORK}`, link };
}

function describePairing({ link, config: { host = DEFAULT_HOST, publicUrl }, hasMoved }: Pairing): LinkReport {
  const isLoopback = /^(localhost|127\..*|::1)$/i.test(host);
  const sentences = [
    `The link pairs one device, within ${LINK_MINUTES} minutes. That device can then run commands as you.`,
    !isLoopback && OPEN_TO_NETWORK,
    isLoopback &&
      !publicUrl &&
      "It works on this computer only: for a phone, set host or publicUrl in pocket.json, and type this again.",
    hasMoved && HAS_MOVED,
  ];
  return { text: sentences.filter(Boolean).join(" "), link, hasQrCode: true };
}

function drawQrCode(link: string): string {
  const lines = renderUnicodeCompact(link, { border: 2 }).split("\n");
  // Wrapped, it could not be scanned.
  const needed = (lines[0]?.length ?? 0) + MARGINS;
  if (needed > process.stdout.columns) return `The QR code needs a window of ${needed} columns.`;
  return lines.map((line) => WHITE_ON_BLACK + line + DEFAULT_COLOURS).join("\n");
}

/** A link holds a secret, so it goes only into a notification, and never into a report. */
function showLink(pi: ExtensionAPI, ctx: ExtensionContext, { text, link, hasQrCode }: LinkReport): void {
  if (ctx.mode !== "tui") {
    report(pi, ctx, { text: `${text} ${LINK_IS_PRIVATE}` });
    return tell(ctx, link);
  }
  const lineCount = Math.ceil(link.length / Math.max(1, process.stdout.columns - MARGINS));
  const advice = lineCount > 1 ? ` The link takes ${lineCount} lines here, so click it or copy them all.` : "";
  // A terminal can't tell where a wrapped link ends, unless it is marked. One that knows no marks still shows the text.
  ctx.ui.notify([text + advice, hyperlink(link, link), ...(hasQrCode ? [drawQrCode(link)] : [])].join("\n"));
}

function describeDevice({ id, name, pairedAt, group }: PairedDevice, devices: PairedDevice[]): string {
  const time = new Date(pairedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const others = devices.filter((one) => one.group === group && one.id !== id).map((one) => one.id);
  return `${name}, paired ${time}${others.length > 0 ? `. Revoking it also revokes ${others.join(", ")}` : ""}`;
}

/** What can follow `devices revoke`. */
export function listRevocations(): { value: string; description: string }[] {
  const devices = new Devices().list();
  return [
    ...devices.map((device) => ({ value: device.id, description: describeDevice(device, devices) })),
    { value: "all", description: "Every device and unused link" },
  ];
}

function listDevices(): Report {
  const devices = new Devices().list();
  if (devices.length === 0) return { text: "No device is paired. /pocket control gives a link." };
  // A device chose its own name, so only the ids may reach the transcript.
  const ids = devices.map(({ id }) => id).join(", ");
  return {
    text: `${count(devices.length, "paired device")}: ${ids}. Revoke with /pocket devices revoke ID, or revoke all.`,
    detail: devices.map((device) => `${device.id}  ${describeDevice(device, devices)}`).join("\n"),
  };
}

function revokeDevices(wanted: string): Report {
  const devices = new Devices();
  const paired = devices.list();
  const groups = paired.filter(({ id }) => wanted === "all" || wanted === id).map(({ group }) => group);
  const revoked = paired.filter(({ group }) => groups.includes(group));
  if (wanted === "all") devices.withdrawLinks();
  else if (revoked.length === 0) return { text: "No device has that id. /pocket devices lists them.", level: "error" };
  for (const { key } of revoked) devices.revoke(key);
  const links = wanted === "all" ? ", and every unused pairing link" : "";
  return { text: `Revoked ${count(revoked.length, "device")}${links}.` };
}

async function forget(pocket: Pocket, ctx: ExtensionContext): Promise<Report> {
  if (findHosting()) return { text: "/pocket forget works only in a Pi that has a terminal.", level: "warning" };
  await pocket.stop();
  return forgetProject(identifyProject(ctx.cwd).id)
    ? { text: "Devices can no longer start a Pi in this project, or find its sessions, until you share it again." }
    : { text: "This project is not shared." };
}

async function stop(pocket: Pocket): Promise<Report> {
  // Nobody could reach it any more.
  if (findHosting()) {
    tellHost({ type: "quit" });
    return { text: "This Pi has no terminal, so it quits." };
  }
  const { isServing, hasControl } = pocket;
  await pocket.stop();
  if (hasControl)
    return { text: "This Pi is no longer served. Devices stay paired until /pocket devices revokes them." };
  return { text: isServing ? "The page is closed, and its link no longer works." : "The page is not being served." };
}

function explainFailure(error: unknown): Report {
  const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
  const advice = isTaken
    ? "Another program has the port, or another Pi's /pocket does. Stop that, or change the port"
    : "Check the host and port";
  return { text: `The page could not be served. ${advice} in pocket.json.`, detail: messageOf(error), level: "error" };
}

async function start(pocket: Pocket, withControl: boolean, ctx: ExtensionContext): Promise<Report | LinkReport> {
  if (!ctx.hasUI) return { text: "/pocket needs a session that stays open: Pi's terminal, or RPC.", level: "warning" };
  try {
    return withControl
      ? describePairing(await pocket.openControl(ctx))
      : describeReadOnly(await pocket.openReadOnly(ctx));
  } catch (error) {
    return explainFailure(error);
  }
}

/** It gives a pairing link only while no device is paired, since a link on the screen is a key to the computer. */
export async function shareAtStart(pi: ExtensionAPI, pocket: Pocket, ctx: ExtensionContext): Promise<void> {
  if (pocket.hasEnded) return;
  const share = async (): Promise<Report> =>
    (await pocket.share(ctx)).hasMoved
      ? { text: `${HAS_MOVED} /pocket control gives a link.`, level: "warning" }
      : { text: "This Pi is shared with your paired devices." };
  const outcome =
    new Devices().list().length > 0 ? await share().catch(explainFailure) : await start(pocket, true, ctx);
  if (pocket.hasEnded as boolean) return;
  if ("link" in outcome) showLink(pi, ctx, outcome);
  else tell(ctx, [outcome.text, outcome.detail].filter(Boolean).join("\n"), outcome.level);
}

function perform(pocket: Pocket, args: string, ctx: ExtensionCommandContext): Promise<Report | LinkReport> | Report {
  if (args === "" || args === "control") return start(pocket, args === "control", ctx);
  if (args === "stop") return stop(pocket);
  if (args === "forget") return forget(pocket, ctx);
  if (args === "devices") return listDevices();
  const [, revoked] = /^devices revoke (\S+)$/.exec(args) ?? [];
  return revoked ? revokeDevices(revoked) : usage(SYNTAX, args);
}

export async function runCommand(
  pi: ExtensionAPI,
  pocket: Pocket,
  typed: string,
  ctx: ExtensionCommandContext,
): Promise<void> {
  if (pocket.hasEnded) return;
  const args = typed.trim().toLowerCase().replace(/\s+/g, " ");
  if (args === NEW_SESSION_ARGUMENT && pocket.hasControl) return void (await ctx.newSession());
  const outcome = await (args === "tasks" ? runTasksCommand(pi, ctx) : perform(pocket, args, ctx));
  if (!outcome) return;
  if (pocket.hasEnded as boolean) return;
  if ("link" in outcome) showLink(pi, ctx, outcome);
  else report(pi, ctx, outcome);
}
