import type { Report } from "@pi-consort/kit/commands/report";
import { count } from "@pi-consort/session-model/text";
import { Devices, type PairedDevice } from "../hub/devices.ts";

function describeDevice({ id, name, pairedAt }: PairedDevice): string {
  return `${id}  ${name}, paired ${new Date(pairedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}`;
}

export function listDevices(): Report {
  const devices = new Devices().list();
  if (devices.length === 0) return { text: "No device is paired. /pocket control gives a link." };
  // A device chose its own name, so only the ids may reach the transcript.
  const ids = devices.map(({ id }) => id).join(", ");
  return {
    text: `${count(devices.length, "paired device")}: ${ids}. Revoke with /pocket devices revoke ID, or revoke all.`,
    detail: devices.map(describeDevice).join("\n"),
  };
}

export function revokeDevices(wanted: string): Report {
  const devices = new Devices();
  const revoked = devices.list().filter(({ id }) => wanted === "all" || wanted === id);
  if (wanted === "all") devices.withdrawLinks();
  else if (revoked.length === 0) return { text: "No device has that id. /pocket devices lists them.", level: "error" };
  for (const { key } of revoked) devices.revoke(key);
  const links = wanted === "all" ? ", and every unused pairing link" : "";
  return { text: `Revoked ${count(revoked.length, "device")}${links}.` };
}
