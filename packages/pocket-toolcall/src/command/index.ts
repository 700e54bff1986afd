import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { type Report, report } from "@pi-consort/kit/commands/report";
import { count, messageOf } from "@pi-consort/session-model/text";
import { usage } from "@pi-consort/kit/commands/usage";
import type { Pocket } from "../pocket.ts";
import { NEW_SESSION_ARGUMENT } from "../session/control/steering.ts";
import { describePairing, describeReadOnly, type LinkReport, showLink } from "./links.ts";
import { Devices, type PairedDevice } from "../hub/devices.ts";

export { Pocket } from "../pocket.ts";

const SYNTAX = "/pocket [control | devices [revoke ID | revoke all] | stop]";

function describeDevice({ id, name, pairedAt }: PairedDevice): string {
  return `${id}  ${name}, paired ${new Date(pairedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}`;
}

function listDevices(): Report {
  const devices = new Devices().list();
  if (devices.length === 0) return { text: "No device is paired. /pocket control gives a link." };
  // A device chose its own name, so only the ids may reach the transcript.
  const ids = devices.map(({ id }) => id).join(", ");
  return {
    text: `${count(devices.length, "paired device")}: ${ids}. Revoke with /pocket devices revoke ID, or revoke all.`,
    detail: devices.map(describeDevice).join("\n"),
  };
}

function revokeDevices(wanted: string): Report {
  const devices = new Devices();
  const revoked = devices.list().filter(({ id }) => wanted === "all" || wanted === id);
  if (wanted === "all") devices.withdrawLinks();
  else if (revoked.length === 0) return { text: "No device has that id. /pocket devices lists them.", level: "error" };
  for (const { key } of revoked) devices.revoke(key);
  const links = wanted === "all" ? ", and every unused pairing link" : "";
  return { text: `Revoked ${count(revoked.length, "device")}${links}.` };
}

async function stop(pocket: Pocket): Promise<Report> {
  const { isServing, hasControl } = pocket;
  await pocket.stop();
  if (hasControl)
    return { text: "This Pi is no longer served. Devices stay paired until /pocket devices revokes them." };
  return { text: isServing ? "The page is closed, and its link no longer works." : "The page is not being served." };
}

async function start(pocket: Pocket, withControl: boolean, ctx: ExtensionCommandContext): Promise<Report | LinkReport> {
  if (!ctx.hasUI) return { text: "/pocket needs a session that stays open: Pi's terminal, or RPC.", level: "warning" };
  try {
    return withControl
      ? describePairing(await pocket.openControl(ctx))
      : describeReadOnly(await pocket.openReadOnly(ctx));
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const advice = isTaken
      ? "Another program has the port, or another Pi's /pocket does. Stop that, or change the port"
      : "Check the host and port";
    const text = `The page could not be served. ${advice} in pocket.json.`;
    return { text, detail: messageOf(error), level: "error" };
  }
}

function perform(pocket: Pocket, args: string, ctx: ExtensionCommandContext): Promise<Report | LinkReport> | Report {
  if (args === "" || args === "control") return start(pocket, args === "control", ctx);
  if (args === "stop") return stop(pocket);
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
  const outcome = await perform(pocket, args, ctx);
  if (pocket.hasEnded as boolean) return;
  if ("link" in outcome) showLink(pi, ctx, outcome);
  else report(pi, ctx, outcome);
}
