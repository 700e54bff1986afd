import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isKeyRelease, parseKey } from "@earendil-works/pi-tui";
import { attachSurface, onPromptMessage, type ShownPrompt } from "@pi-consort/contracts/prompt";
import { messageOfEntry } from "@pi-consort/session-model/messages";
import { findEnding, type RunEnding } from "@pi-consort/session-model/runs";
import type { Activity, Status } from "../protocol/status.ts";
import { findHosting } from "../tasks/hosted/link.ts";

interface UserCommand {
  command: string;
  /** Pi stores the result of one that starts during a run only when the run is over. */
  isDeferred: boolean;
  leafBefore: string | null;
}

/** What Pi is doing or waiting for, which its transcript does not say. */
export class ActivityWatch {
  prompt: ShownPrompt | undefined;
  dialog: { title?: string } | undefined;
  private readonly ctx: ExtensionContext;
  private readonly stops: (() => void)[];
  private userCommand: UserCommand | undefined;
  private isCompacting = false;
  /** Set from the user's last act on a device until their next at the terminal. */
  private stopWaitingForTerminal: (() => void) | undefined;

  constructor(pi: ExtensionAPI, ctx: ExtensionContext, onChange: () => void) {
    this.ctx = ctx;
    const set = (change: () => unknown): undefined => void (change(), onChange());
    const show = (shown: ShownPrompt): void => {
      shown.signal.addEventListener("abort", () => set(() => this.prompt === shown && (this.prompt = undefined)));
      // The prompt that is already open comes while this object is still being made.
      this.prompt = shown;
      queueMicrotask(onChange);
    };
    this.stops = [
      attachSurface(pi, { name: "pocket", show, hasUser: () => this.stopWaitingForTerminal !== undefined }),
      onPromptMessage(pi, ({ type }) => type === "answering" && queueMicrotask(onChange)),
      pi.on("ui_prompt_start", ({ title }) => set(() => (this.dialog = { title }))),
      pi.on("ui_prompt_end", () => set(() => (this.dialog = undefined))),
      pi.on("session_before_compact", () => set(() => (this.isCompacting = true))),
      pi.on("session_compact", () => set(() => (this.isCompacting = false))),
      pi.on("session_compact_failed", () => set(() => (this.isCompacting = false))),
      pi.on("agent_start", () => onChange()),
      pi.on("agent_settled", () => onChange()),
      pi.on("user_bash", ({ command }) => {
        this.userCommand = { command, isDeferred: !ctx.isIdle(), leafBefore: ctx.sessionManager.getLeafId() };
        onChange();
      }),
    ];
  }

  /** The user's `!` command, until its result is stored. Pi has no event for that. */
  get runningCommand(): UserCommand | undefined {
    const { sessionManager } = this.ctx;
    let id = sessionManager.getLeafId();
    while (this.userCommand && id !== this.userCommand.leafBefore) {
      const entry = id === null ? undefined : sessionManager.getEntry(id);
      if (!entry || messageOfEntry(entry)?.role === "bashExecution") this.userCommand = undefined;
      id = entry?.parentId ?? null;
    }
    return this.userCommand;
  }

  get status(): Status {
    return { activity: this.activity, lastRun: this.ctx.isIdle() ? this.ending : undefined };
  }

  /** Pi does not say where a command came from, and the terminal must not take its prompt for one that it asked for. */
  noteUserOnDevice(): void {
    this.stopWaitingForTerminal ??= this.ctx.ui.onTerminalInput((data) => {
      // Only Enter or a shortcut can ask for a prompt there.
      if (isKeyRelease(data) || !/^(enter|f\d+)$|(ctrl|alt)\+/.test(parseKey(data) ?? "")) return undefined;
      this.stopWaitingForTerminal?.();
      return (this.stopWaitingForTerminal = undefined);
    });
  }

  stop(): void {
    this.stopWaitingForTerminal?.();
    for (const stop of this.stops) stop();
  }

  /** Read from the session, so that it holds after a reload and follows a move in the tree. */
  private get ending(): RunEnding | undefined {
    const ending = findEnding(this.ctx.sessionManager);
    return ending === "dropped" ? "failed" : ending;
  }

  private get activity(): Activity {
    if (this.prompt) return "question";
    // With no terminal, a dialog is about to become a prompt.
    if (this.dialog && !findHosting()) return "terminal";
    if (!this.ctx.isIdle()) return this.isCompacting ? "compacting" : "working";
    return this.runningCommand ? "command" : "idle";
  }
}
