// The session's mode: where it comes from, and who is told when it changes.
import type { ExtensionAPI, ExtensionContext, SessionStartEvent } from "@earendil-works/pi-coding-agent";
import {
  APPROVAL_MODES,
  type ApprovalMode,
  APPROVALS_MODE_CHANGED_CHANNEL,
  emit,
  isApprovalMode,
} from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { type Report, tell, tellEverySurface, updateReport } from "@pi-consort/kit/commands/report";
import { offerToTask } from "@pi-consort/kit/commands/task";
import { isSessionTaken } from "@pi-consort/kit/extension/session-taken";
import { messageOf } from "@pi-consort/session-model/text";
import { leaveHandover, recallMode, rememberMode, takeHandover } from "./carry-over.ts";

export const MODE_FLAG = "approvals-mode";
const MODE_ENTRY = "pi-consort-approvals-mode";
export const VANISHED_ENTRY = "pi-consort-approvals-vanished";

export const MODES: readonly { mode: ApprovalMode; description: string }[] = [
  { mode: "unrestricted", description: "Everything runs, unless a rule says otherwise" },
  { mode: "ask", description: "Reading runs, and all else asks" },
  { mode: "accept-edits", description: "Reading, project edits and sandboxed commands run, and all else asks" },
  { mode: "read-only", description: "Reading runs, and all else is refused" },
];
export const MODE_NAMES = MODES.map(({ mode }) => mode);

export const isLooser = (mode: ApprovalMode, than: ApprovalMode): boolean =>
  APPROVAL_MODES.indexOf(mode) < APPROVAL_MODES.indexOf(than);
export const findStrictest = (...modes: (ApprovalMode | undefined)[]): ApprovalMode =>
  APPROVAL_MODES.findLast((mode) => modes.includes(mode)) ?? "unrestricted";

/** The data of the session's last such entry, on whatever branch: going back in the tree must loosen nothing. */
function readLastEntry({ sessionManager }: ExtensionContext, type: string): Record<string, unknown> | undefined {
  const entry = sessionManager.getEntries().findLast((one) => one.type === "custom" && one.customType === type);
  return entry?.type === "custom" ? (isRecord(entry.data) ? entry.data : {}) : undefined;
}

/** Not one that a fork has copied, since the user may have let it go after that point. */
export function readVanishedEntry(ctx: ExtensionContext): Record<string, unknown> | undefined {
  const data = readLastEntry(ctx, VANISHED_ENTRY);
  return data?.sessionId === ctx.sessionManager.getSessionId() ? data : undefined;
}

export interface FileSummary {
  mode: ApprovalMode;
  /** What the next Pi will find in them. It is looser than `mode` if that has vanished. */
  savedMode: ApprovalMode;
  hasRules: boolean;
  isDamaged: boolean;
}

export class SessionMode {
  /** What the files forbade before this start, as the store wrote it down. */
  earlierProtections: unknown[] = [];
  private readonly pi: ExtensionAPI;
  private ctx: ExtensionContext | undefined;
  /** Set for this session, or by the flag. It overrides the files. */
  private chosen: ApprovalMode | undefined;
  /** From an earlier session. It only counts where it is stricter than the files. */
  private inherited: ApprovalMode | undefined;
  private files: FileSummary = { mode: "unrestricted", savedMode: "unrestricted", hasRules: false, isDamaged: false };
  private announced: ApprovalMode = "unrestricted";
  private footer: string | undefined;

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
  }

  get current(): ApprovalMode {
    return this.chosen ?? findStrictest(this.files.mode, this.inherited);
  }

  describe(): Report {
    const { description } = MODES.find(({ mode }) => mode === this.current) ?? {};
    return { text: `The mode is ${this.current}. ${description}.`, subject: "approvals-mode" };
  }

  /** Only the first call counts. A program that embeds Pi may never send `session_start`. */
  start(ctx: ExtensionContext, event?: SessionStartEvent): void {
    if (this.ctx) return;
    this.ctx = ctx;
    const flag = this.readFlag(ctx);
    const entry = readLastEntry(ctx, MODE_ENTRY);
    // A mode that only a later release knows must not turn into the loosest one.
    const stored = entry && (isApprovalMode(entry.mode) ? entry.mode : "ask");
    const last = event && takeHandover(ctx, event);
    // An editor passes its flag to every chat, so that is older than what the user set in the last one.
    const remembered = flag && ctx.mode !== "rpc" ? undefined : recallMode(ctx.cwd);
    // The flag was typed just now, so it beats what a resumed session had.
    const own = event?.reason === "startup" ? (flag ?? stored) : (stored ?? flag);
    if (last && event.reason === "reload") {
      this.chosen = last.chosen;
      this.inherited = last.inherited;
    } else if (own) this.chosen = findStrictest(own, remembered, last?.current);
    else
      this.inherited = findStrictest(
        remembered,
        last?.cwd === ctx.cwd ? (last.chosen ?? last.inherited) : last?.current,
      );
    if (this.chosen && this.chosen !== stored && !isSessionTaken(this.pi, ctx))
      this.pi.appendEntry(MODE_ENTRY, { mode: this.chosen });
    this.earlierProtections = [last?.protections, readVanishedEntry(ctx)].filter(Boolean);
    this.announce();
  }

  /** For a session that another is about to replace. */
  handOver(ctx: ExtensionContext, protections: unknown): void {
    const { current, chosen, inherited } = this;
    leaveHandover(ctx, { cwd: ctx.cwd, current, chosen, inherited, protections });
  }

  /**
   * The project's later sessions start no looser than this, unless it is for this session alone. With `isReported`,
   * the caller tells the user.
   */
  set(mode: ApprovalMode, { isForSessionAlone = false, isReported = false } = {}): void {
    if (mode !== this.chosen) this.pi.appendEntry(MODE_ENTRY, { mode });
    this.chosen = mode;
    const isTask = offerToTask(this.pi, { mode });
    if (this.ctx && !isForSessionAlone && !isTask) this.remember(this.ctx, mode);
    this.announce(isReported);
  }

  setFiles(files: FileSummary): void {
    this.files = files;
    this.announce();
  }

  private remember(ctx: ExtensionContext, mode: ApprovalMode): void {
    try {
      // Also one that a file has as well, since the file may go.
      rememberMode(ctx.cwd, mode === "unrestricted" || isLooser(mode, this.files.savedMode) ? undefined : mode);
    } catch (error) {
      tellEverySurface(
        this.pi,
        ctx,
        `The mode could not be remembered for the next start of Pi.\n${messageOf(error)}`,
        "warning",
      );
    }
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

  private announce(isReported = false): void {
    const { current, files } = this;
    const isInUse = current !== "unrestricted" || files.hasRules || this.chosen !== undefined;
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
    if (this.ctx && !isReported) updateReport(this.pi, this.ctx, this.describe());
  }
}
