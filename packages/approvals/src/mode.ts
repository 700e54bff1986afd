// The session's mode: where it comes from, and who is told when it changes.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type ApprovalMode, APPROVALS_MODE_CHANGED_CHANNEL, emit, isApprovalMode } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { tell } from "@pi-consort/kit/commands/report";

export const MODE_FLAG = "approvals-mode";
const MODE_ENTRY = "pi-consort-approvals-mode";

export const MODES: readonly { mode: ApprovalMode; description: string }[] = [
  { mode: "unrestricted", description: "Everything runs, unless a rule says otherwise" },
  { mode: "ask", description: "Reading runs, and all else asks" },
  { mode: "accept-edits", description: "Reading and edits in the project run, and all else asks" },
  { mode: "read-only", description: "Reading runs, and all else is refused" },
];
export const MODE_NAMES = MODES.map(({ mode }) => mode);

export interface FileSummary {
  mode: ApprovalMode;
  hasRules: boolean;
  isDamaged: boolean;
}

export class SessionMode {
  private readonly pi: ExtensionAPI;
  private ctx: ExtensionContext | undefined;
  private fromBranch: ApprovalMode | undefined;
  private fromFlag: ApprovalMode | undefined;
  private files: FileSummary = { mode: "unrestricted", hasRules: false, isDamaged: false };
  private announced: ApprovalMode = "unrestricted";
  private footer: string | undefined;

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
  }

  get current(): ApprovalMode {
    return this.fromBranch ?? this.fromFlag ?? this.files.mode;
  }

  /** Only the first call counts. A program that embeds Pi may never send `session_start`. */
  start(ctx: ExtensionContext, isStartup = false): void {
    if (this.ctx) return;
    this.fromFlag = this.readFlag(ctx);
    this.restore(ctx);
    // The flag was typed just now, so it beats what a resumed session had.
    if (isStartup && this.fromFlag) this.set(this.fromFlag);
  }

  restore(ctx: ExtensionContext): void {
    this.ctx = ctx;
    const entry = ctx.sessionManager
      .getBranch()
      .findLast((one) => one.type === "custom" && one.customType === MODE_ENTRY);
    const stored = entry?.type === "custom" && isRecord(entry.data) ? entry.data.mode : undefined;
    // A mode that only a later release knows must not turn into the loosest one.
    this.fromBranch = entry && (isApprovalMode(stored) ? stored : "ask");
    this.announce();
  }

  set(mode: ApprovalMode): void {
    if (mode !== this.fromBranch) this.pi.appendEntry(MODE_ENTRY, { mode });
    this.fromBranch = mode;
    this.announce();
  }

  setFiles(files: FileSummary): void {
    this.files = files;
    this.announce();
  }

  private readFlag(ctx: ExtensionContext): ApprovalMode | undefined {
    const given = this.pi.getFlag(MODE_FLAG);
    if (given === undefined) return undefined;
    const mode = String(given).trim().toLowerCase();
    if (isApprovalMode(mode)) return mode;
    tell(
      ctx,
      `--${MODE_FLAG} takes one of ${MODE_NAMES.join(", ")}. The mode is read-only until you set one.`,
      "error",
    );
    return "read-only";
  }

  private announce(): void {
    const { current, files } = this;
    const isInUse = current !== "unrestricted" || files.hasRules || this.fromBranch !== undefined;
    const footer = files.isDamaged
      ? `approvals: ${current}, damaged file`
      : isInUse
        ? `approvals: ${current}`
        : undefined;
    if (footer !== this.footer) this.ctx?.ui.setStatus("approvals", footer);
    this.footer = footer;
    if (current === this.announced) return;
    this.announced = current;
    emit(this.pi.events, APPROVALS_MODE_CHANGED_CHANNEL, { mode: current });
  }
}
