import { getSupportedThinkingLevels } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
  type ApprovalMode,
  APPROVALS_MODE_CHANGED_CHANNEL,
  APPROVALS_MODE_CHANNEL,
  type ApprovalsModeState,
  CHANGES_CHANNEL,
  type ChangesAction,
  type ChangesResult,
  emit,
  MAX_REQUEST_TIMEOUT_MS,
  on,
  request,
  SANDBOX_CHANGED_CHANNEL,
  SANDBOX_CHANNEL,
  type SandboxStatus,
} from "@pi-consort/contracts";
import { writeCommentMessage } from "@pi-consort/session-model/changes/comments";
import { messageOf, plainText, shortLine } from "@pi-consort/session-model/text";
import { hideSecrets } from "@pi-consort/session-model/secrets";
import type { ActionRequest, ActionResult, ControlState, Message, Options, Receipt } from "../../protocol/control.ts";
import { findHosting } from "../../tasks/hosted/link.ts";
import type { ActivityWatch } from "../activity.ts";
import { listCommands, readCommand } from "./commands.ts";
import { Completions } from "./completions.ts";
import { Delivery, findImageProblem } from "./delivery.ts";
import { actOnce, type ActionHistory } from "./history.ts";
import type { OnProgress } from "./pi-workarounds/pi-queue.ts";
import { Reports } from "./reports.ts";

/** Only a command can start a session, so `/pocket` takes this argument. */
export const NEW_SESSION_ARGUMENT = "new-session";

const RECEIPTS_SHOWN = 30;
const OK = { ok: true };

type Model = NonNullable<ExtensionContext["model"]>;

const idOfModel = ({ provider, id }: Model): string => `${provider}/${id}`;
const refuse = (text: string): ActionResult => ({ ok: false, text });

/** What a paired device can do to one session. */
export class Steering {
  readonly completions: Completions;
  private readonly pi: ExtensionAPI;
  private readonly ctx: ExtensionContext;
  private readonly activity: ActivityWatch;
  private readonly history: ActionHistory;
  private readonly onChange: () => void;
  private readonly delivery: Delivery;
  private readonly ended = new AbortController();
  private readonly stops: (() => void)[];
  private readonly reports: Reports;

  constructor(
    pi: ExtensionAPI,
    ctx: ExtensionContext,
    activity: ActivityWatch,
    history: ActionHistory,
    onChange: () => void,
  ) {
    this.pi = pi;
    this.ctx = ctx;
    this.activity = activity;
    this.history = history;
    this.onChange = onChange;
    this.completions = new Completions(pi, ctx);
    this.delivery = new Delivery(pi, ctx, history.unread, () => activity.dialog !== undefined);
    this.reports = new Reports(pi, onChange);
    this.stops = [
      () => this.reports.stop(),
      on(pi.events, APPROVALS_MODE_CHANGED_CHANNEL, onChange),
      on(pi.events, SANDBOX_CHANGED_CHANNEL, onChange),
      pi.on("session_tree", () => {
        for (const receipt of history.receipts.values())
          if (receipt.state === "sent") history.receipts.set(receipt.id, { ...receipt, isOutdated: true });
        onChange();
      }),
    ];
  }

  get hasEnded(): boolean {
    return this.ended.signal.aborted;
  }

  get state(): ControlState {
    const { model, sessionManager } = this.ctx;
    const { title } = this.activity.dialog ?? {};
    return {
      sessionId: sessionManager.getSessionId(),
      model: model && idOfModel(model),
      thinkingLevel: this.pi.getThinkingLevel(),
      imageProblem: findImageProblem(this.pi, this.ctx),
      approvals: this.askApprovals(),
      sandbox: this.askSandbox(),
      dialogTitle: title && shortLine(title, 200),
      leafId: (this.ctx.isIdle() && sessionManager.getLeafId()) || undefined,
      receipts: [...this.history.receipts.values()].slice(-RECEIPTS_SHOWN),
      reports: this.reports.current,
    };
  }

  async listOptions(): Promise<Options> {
    const { model } = this.ctx;
    return {
      models: this.listModels().map((one) => ({ id: idOfModel(one), name: one.name })),
      thinkingLevels: model ? getSupportedThinkingLevels(model) : [],
      commands: listCommands(this.pi),
      hasChanges: (await request(this.pi.events, CHANGES_CHANNEL, { action: "turns" })).status !== "no-listener",
    };
  }

  async askChanges(action: ChangesAction): Promise<ChangesResult> {
    const options = { timeoutMs: MAX_REQUEST_TIMEOUT_MS, signal: this.ended.signal };
    const outcome = await request(this.pi.events, CHANGES_CHANNEL, action, options);
    if (outcome.status === "answered") return outcome.answer;
    return refuse(outcome.status === "no-listener" ? "changes is not installed." : "changes gave no answer.");
  }

  findReceipt(id: string): ActionResult {
    const receipt = this.history.receipts.get(id);
    return receipt ? { ok: true, receipt } : refuse("Pi no longer knows what became of it.");
  }

  /** `isPaired` is absent where no device asks, as for a task's first message. */
  act(action: ActionRequest, isPaired?: () => boolean): Promise<ActionResult> {
    return actOnce(this.history, action.id, () => {
      if (isPaired) this.activity.noteUserOnDevice();
      if (isPaired && action.type === "message") this.reports.dropAnswers();
      return this.perform(action, isPaired ?? (() => true))
        .catch((error: unknown) => refuse(hideSecrets(messageOf(error))))
        .finally(this.onChange);
    });
  }

  stop(): void {
    this.ended.abort();
    for (const stop of this.stops) stop();
    this.delivery.stop();
  }

  private async perform(action: ActionRequest, isPaired: () => boolean): Promise<ActionResult> {
    if (action.type === "message") return this.sendMessage(action, isPaired);
    if (!this.isThisSession(action)) return refuse("Pi has moved to another session, so nothing was done.");
    switch (action.type) {
      case "stop":
        this.delivery.abortRun();
        return OK;
      case "compact":
        return this.compact();
      case "new-session":
        return this.startNewSession();
      case "answer":
        return this.answer(action.promptId, action.reply);
      case "answering":
        if (this.activity.prompt?.id === action.promptId) this.activity.prompt.answering();
        return OK;
      case "model":
        return this.setModel(action.model);
      case "thinking":
        return this.setThinkingLevel(action.level);
      case "approvals":
        return this.askApprovals(action.mode) ? OK : refuse("approvals is not installed.");
      case "sandbox":
        return this.askSandbox(action.isOn) ? OK : refuse("sandbox is not installed.");
      case "changes": {
        if (action.request.action === "comment") {
          const text = writeCommentMessage(action.request.comments);
          return this.sendMessage({ ...action, type: "message", text, deliverAs: "followUp" }, isPaired);
        }
        const { ok, text } = await this.askChanges(action.request);
        // As a report, it makes way when the files change again.
        if (text) this.reports.add({ text, level: ok ? "info" : "warning", subject: CHANGES_CHANNEL });
        return { ok };
      }
    }
  }

  private isThisSession({ sessionId }: ActionRequest): boolean {
    return sessionId === this.ctx.sessionManager.getSessionId();
  }

  private sendMessage(message: ActionRequest & Message, isPaired: () => boolean): ActionResult {
    const { id, text, images = [], deliverAs = "steer" } = message;
    const preview = shortLine(text, 200) || "[image]";
    const onProgress = (state: Receipt["state"], note?: string): void => {
      this.history.receipts.set(id, { id, state, preview, deliverAs, note });
      this.onChange();
    };
    onProgress("sending");
    const command = readCommand(this.pi, text);
    if (!this.isThisSession(message)) onProgress("failed", "Pi moved to another session before it arrived.");
    else if (text.trim() === "" && images.length === 0) onProgress("failed", "The message is empty.");
    else if (command && images.length > 0) onProgress("failed", "A command takes no images.");
    else if (command) void this.runCommand(command, onProgress);
    else this.delivery.send(message, { onProgress, isPaired });
    return OK;
  }

  private async runCommand(
    command: NonNullable<ReturnType<typeof readCommand>>,
    onProgress: OnProgress,
  ): Promise<void> {
    const { kind, name, args } = command;
    if (kind === "terminal-only") return onProgress("failed", `/${name} works only in Pi's terminal.`);
    if (kind === "extension") {
      // Pi ends a command's name only at a space.
      this.pi.sendUserMessage(`/${name} ${args}`.trimEnd(), { expandPromptTemplates: true });
      return onProgress("sent", findHosting() ? undefined : "Its answer may show only in the terminal.");
    }
    onProgress("sent");
    const { ok, text } = kind === "new" ? this.startNewSession() : await this.compact(args || undefined);
    if (!ok) onProgress("failed", text);
  }

  private compact(customInstructions?: string): Promise<ActionResult> {
    // Pi would stop the run to do it.
    if (!this.ctx.isIdle()) return Promise.resolve(refuse("Pi is at work. Stop it or wait, then compact."));
    const ended = Promise.withResolvers<ActionResult>();
    // The user who stopped it needs no error.
    const stopListening = this.pi.on("session_compact_failed", ({ aborted }) => void (aborted && ended.resolve(OK)));
    this.ctx.compact({
      customInstructions,
      onComplete: () => ended.resolve(OK),
      onError: (error) => ended.resolve(refuse(`Compaction failed: ${hideSecrets(messageOf(error))}`)),
    });
    return ended.promise.finally(stopListening);
  }

  private startNewSession(): ActionResult {
    // Pi renames a command that two extensions register, and the model would then get this one.
    if (readCommand(this.pi, "/pocket")?.kind !== "extension") return refuse("Another extension also has /pocket.");
    this.pi.sendUserMessage(`/pocket ${NEW_SESSION_ARGUMENT}`, { expandPromptTemplates: true });
    return OK;
  }

  private async answer(promptId: string, reply: unknown): Promise<ActionResult> {
    const { prompt } = this.activity;
    if (prompt?.id !== promptId) return refuse("That question is already closed.");
    const receipt = await prompt.answer(reply);
    return receipt.accepted ? OK : refuse(`The answer was not taken: ${plainText(receipt.reason)}`);
  }

  /** The user's own choice of models, if Pi has one, and the current model in any case. */
  private listModels(): Model[] {
    const { scopedModels, modelRegistry, model } = this.ctx;
    const offered: Model[] =
      scopedModels.length > 0 ? scopedModels.map((one) => one.model) : modelRegistry.getAvailable();
    return model && !offered.map(idOfModel).includes(idOfModel(model)) ? [model, ...offered] : offered;
  }

  private async setModel(id: string): Promise<ActionResult> {
    const model = this.listModels().find((one) => idOfModel(one) === id);
    if (!model) return refuse("Pi does not offer that model.");
    return (await this.pi.setModel(model)) ? OK : refuse("Pi is not signed in to that model's provider.");
  }

  private setThinkingLevel(wanted: string): ActionResult {
    const { model } = this.ctx;
    const level = model && getSupportedThinkingLevels(model).find((one) => one === wanted);
    if (!level) return refuse("This model has no such thinking level.");
    this.pi.setThinkingLevel(level);
    return OK;
  }

  private askApprovals(set?: ApprovalMode): ApprovalsModeState | undefined {
    let state: ApprovalsModeState | undefined;
    emit(this.pi.events, APPROVALS_MODE_CHANNEL, { set, provide: (given) => void (state = given) });
    return state;
  }

  private askSandbox(set?: boolean): SandboxStatus | undefined {
    let status: SandboxStatus | undefined;
    emit(this.pi.events, SANDBOX_CHANNEL, { set, provide: (given) => void (status = given.status) });
    return status;
  }
}
