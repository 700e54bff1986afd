// Whether the sandbox is on, and who is told when that changes.
import { accessSync, constants } from "node:fs";
import type { ExtensionAPI, ExtensionContext, SessionStartEvent } from "@earendil-works/pi-coding-agent";
import { emit, SANDBOX_CHANGED_CHANNEL, type SandboxStatus } from "@pi-consort/contracts";
import { type Report, updateReport } from "@pi-consort/kit/commands/report";
import { isSessionTaken } from "@pi-consort/kit/extension/session-taken";
import { isRecord } from "@pi-consort/session-model/record";

export const FLAG = "sandbox";
/** Commands get this variable, with the path of the running sandbox's folder. */
export const INSIDE_VARIABLE = "PI_CONSORT_SANDBOX";
const ENTRY = "pi-consort-sandbox";
const HANDOVERS = Symbol.for("pi-consort:sandbox-handovers");

/** The files of the sessions that were on when another took their place. Only `globalThis` outlasts them. */
const findHandovers = (): Set<string | undefined> =>
  ((globalThis as { [HANDOVERS]?: Set<string | undefined> })[HANDOVERS] ??= new Set());

/** Whether a command has started this Pi. Anyone can set the variable, but only inside is that folder read-only. */
export function isInsideAlready(): boolean {
  const folder = process.env[INSIDE_VARIABLE] ?? "";
  if (!/\/running\/\d+-\w+$/.test(folder)) return false;
  try {
    accessSync(folder, constants.W_OK);
    return false;
  } catch (error) {
    return /^(EROFS|EPERM)$/.test((error as NodeJS.ErrnoException).code ?? "");
  }
}

/** On whatever branch: going back in the tree must loosen nothing. */
function readStored({ sessionManager }: ExtensionContext): boolean | undefined {
  const entry = sessionManager.getEntries().findLast((one) => one.type === "custom" && one.customType === ENTRY);
  return entry?.type === "custom" ? !isRecord(entry.data) || entry.data.enabled !== false : undefined;
}

export class Switch {
  isOn = false;
  /** The user has turned it off, which beats the files and the flag for this session. */
  private isOverridden = false;
  private isBroken = false;
  private stored: boolean | undefined;
  private announced: SandboxStatus = "off";
  private ctx: ExtensionContext | undefined;
  private readonly pi: ExtensionAPI;

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
  }

  get status(): SandboxStatus {
    return this.isOn ? (this.isBroken ? "unavailable" : "on") : "off";
  }

  describe(): Report {
    return { text: `The sandbox is ${this.status}.`, subject: "sandbox" };
  }

  /** Only the first call counts. A program that embeds Pi may never send `session_start`. */
  start(ctx: ExtensionContext, event?: SessionStartEvent): void {
    if (this.ctx) return;
    this.ctx = ctx;
    this.stored = readStored(ctx);
    this.isOverridden = this.stored === false && event?.reason === "reload";
    const replaces = event !== undefined && event.reason !== "startup" && event.reason !== "reload";
    const wasOn = replaces && findHandovers().delete(event.previousSessionFile);
    if (this.stored || wasOn || this.pi.getFlag(FLAG)) this.require();
  }

  /** For a session that another is about to replace. */
  handOver(ctx: ExtensionContext): void {
    if (this.isOn) findHandovers().add(ctx.sessionManager.getSessionFile());
  }

  /** Something other than the user's command turns it on. It stays on when that goes, as a file may. */
  require(): void {
    if (!this.isOverridden && !this.isOn) this.set(true);
  }

  /** With `isReported`, the caller tells the user. */
  set(isOn: boolean, { isReported = false } = {}): void {
    this.isOn = isOn;
    this.isOverridden = !isOn;
    if (this.stored !== isOn && !(this.ctx && isSessionTaken(this.pi, this.ctx)))
      this.pi.appendEntry(ENTRY, { enabled: isOn });
    this.stored = isOn;
    this.announce(isReported);
  }

  setBroken(isBroken: boolean): void {
    this.isBroken = isBroken;
    this.announce(false);
  }

  private announce(isReported: boolean): void {
    const { status } = this;
    if (status === this.announced) return;
    this.announced = status;
    this.ctx?.ui.setStatus("sandbox", `sandbox: ${status}`);
    emit(this.pi.events, SANDBOX_CHANGED_CHANNEL, { status });
    if (this.ctx && !isReported) updateReport(this.pi, this.ctx, this.describe());
  }
}
