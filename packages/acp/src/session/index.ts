import {
  type AgentContext,
  type ClientCapabilities,
  type ContentBlock,
  type SessionConfigOption,
  type SessionUpdate,
  type StopReason,
} from "@agentclientprotocol/sdk";
import type { RpcExtensionUIRequest } from "@earendil-works/pi-coding-agent";
import { cut, plainText } from "@pi-consort/kit/text";
import { Dialogs } from "../questions/dialogs.ts";
import { failure, SESSION_REPLACED } from "../errors.ts";
import { CANCELLED, type Dialog } from "../questions/forms.ts";
import type { Note, Setup } from "../link.ts";
import type { Options } from "../options.ts";
import { Outbox } from "../updates/outbox.ts";
import { type PiEvent, PiProcess } from "../pi/process.ts";
import { toPiPrompt } from "./prompt.ts";
import { baseName, commandsOf, configOptionsOf, usageOf } from "./state.ts";
import { Turn } from "./turn.ts";
import { Updates } from "../updates/index.ts";

const NOTICES = {
  info: "An extension has a notice",
  warning: "An extension has a warning",
  error: "An extension reported an error",
};
const EXTENSION_FAILED = "An extension failed. Run this in Pi's terminal to see why.";
const EARLIER_RUN = "An earlier run is still going. What follows is from that run, and your message waits for it.";
const EARLIER_RUN_OVER = "The earlier run is over.";
const MCP_FAILED = "Pi refused the settings of one of the editor's MCP servers.";

export interface SessionStart {
  sessionId: string;
  cwd: string;
  mcpServers: Setup["mcpServers"];
  client: AgentContext;
  capabilities: ClientCapabilities;
  options: Options;
}

/** One of the editor's threads, and the Pi behind it. */
export class Session {
  readonly pi: PiProcess;
  readonly outbox: Outbox;
  readonly start: SessionStart;
  private readonly updates: Updates;
  private readonly dialogs: Dialogs;
  private readonly published = new Map<string, string>();
  private terminalOnly: string[] = [];
  private turn: Turn | undefined;
  private toldOfFailure = false;
  /** Also between prompts, when an extension has started a run. */
  private isRunning = false;

  constructor(start: SessionStart) {
    const { sessionId, cwd, mcpServers, client, capabilities, options } = start;
    const forms = Boolean(capabilities.elicitation?.form);
    this.start = start;
    this.outbox = new Outbox(client, sessionId);
    this.updates = new Updates(this.outbox, cwd);
    this.dialogs = new Dialogs(this.outbox, forms);
    this.pi = new PiProcess({
      options,
      cwd,
      args: ["--session-id", sessionId],
      setup: { forms, mcpServers },
      onEvent: (event) => this.receive(event),
      ready: () => this.outbox.ready(),
    });
    this.pi.ended.addEventListener("abort", () => {
      this.dialogs.withdraw();
      this.updates.settle();
      void this.outbox.drain();
      this.turn?.touch();
    });
  }

  async replay(): Promise<void> {
    // What extensions displayed as Pi started is in the history.
    this.outbox.open({ keepHeld: false });
    await this.pi.ask({ ask: "history" });
    this.updates.settle();
    await this.outbox.drain();
  }

  /** The options for a reply, which then need no update. */
  async configOptions(): Promise<SessionConfigOption[]> {
    const configOptions = await configOptionsOf(this.pi);
    this.isNews({ sessionUpdate: "config_option_update", configOptions });
    return configOptions;
  }

  /** Sends what has changed of the commands, options, usage and name. */
  async publishState(): Promise<void> {
    const [{ sessionId, sessionName }, commands, configOptions, usage] = await Promise.all([
      this.pi.request({ type: "get_state" }),
      commandsOf(this.pi),
      configOptionsOf(this.pi),
      usageOf(this.pi),
      // Pi refuses this while it compacts, and then the last answer holds.
      this.pi.ask({ ask: "terminal-commands" }).catch(() => undefined),
    ]);
    if (sessionId !== this.start.sessionId) void this.pi.stop(failure(SESSION_REPLACED));
    this.pi.ended.throwIfAborted();
    const availableCommands = commands.filter(({ name }) => !this.terminalOnly.includes(baseName(name)));
    const updates: (SessionUpdate | undefined)[] = [
      { sessionUpdate: "available_commands_update", availableCommands },
      { sessionUpdate: "config_option_update", configOptions },
      sessionName ? { sessionUpdate: "session_info_update", title: plainText(sessionName) } : undefined,
      usage,
    ];
    for (const update of updates) if (update && this.isNews(update)) this.outbox.send(update);
  }

  async prompt(blocks: ContentBlock[]): Promise<StopReason> {
    this.pi.ended.throwIfAborted();
    if (this.turn) throw failure("This session is still working. Stop it, or wait.");
    const prompt = toPiPrompt(blocks);
    const turn = (this.turn = new Turn(this.pi));
    this.updates.beginRequest(Date.now());
    this.toldOfFailure = false;
    const disposition = this.submit(prompt).finally(() => this.dialogs.stopAwaiting());
    try {
      return await turn.end(disposition, () => this.dialogs.areAwaited);
    } finally {
      this.updates.stragglers++;
      void Promise.allSettled([disposition]).then(() => this.updates.stragglers--);
      // A Pi that ignored Stop may not answer, and the reply must not wait for it.
      const published = this.publishState().catch(() => undefined);
      if (!turn.isCancelled) await published;
      await this.outbox.drain();
      this.turn = undefined;
    }
  }

  cancel(): void {
    this.turn?.cancel();
    this.pi.write({ type: "clear_queue" });
    this.pi.write({ type: "abort" });
    this.dialogs.withdraw();
  }

  private async submit(prompt: ReturnType<typeof toPiPrompt>): Promise<string> {
    const [, name = "", args = ""] = /^\/(\S+) ?([^]*)/.exec(prompt.message) ?? [];
    if (this.isRunning) {
      this.outbox.say(EARLIER_RUN);
      await this.turn?.outwait();
      if (this.turn?.isCancelled !== false) return "done";
      this.outbox.say(EARLIER_RUN_OVER);
      this.updates.beginRequest(Date.now());
    }
    if (name) await this.pi.ask({ ask: "terminal-commands" });
    if (this.terminalOnly.includes(baseName(name))) this.outbox.say(`/${name} works only in Pi's terminal.`);
    else if (name === "compact") {
      await this.pi.request({ type: "compact", ...(args && { customInstructions: args }) });
    } else if (!this.turn?.isCancelled) return (await this.pi.request({ type: "prompt", ...prompt })).disposition;
    return "done";
  }

  private isNews(update: SessionUpdate): boolean {
    const [before, now] = [this.published.get(update.sessionUpdate), JSON.stringify(update)];
    this.published.set(update.sessionUpdate, now);
    return before !== now;
  }

  private receive(event: PiEvent): void {
    if (event.type === "agent_start" || event.type === "agent_settled") this.isRunning = event.type === "agent_start";
    else if (event.type === "note") this.heed(event.note);
    else if (event.type === "extension_ui_request") this.present(event);
    else if (event.type === "extension_error" && !this.toldOfFailure) {
      this.toldOfFailure = true;
      this.outbox.say(EXTENSION_FAILED);
    }
    this.updates.follow(event);
    this.turn?.follow(event);
  }

  private heed(note: Note): void {
    if (note.kind === "terminal-commands") this.terminalOnly = note.names;
    else if (note.kind === "leaving-branch") void this.pi.stop(failure(SESSION_REPLACED));
    else if (note.kind === "prompt-opened") this.dialogs.promptOpened();
    else if (note.kind === "prompt-closed") this.dialogs.promptClosed();
    else if (note.kind === "mcp-failed") this.outbox.say(MCP_FAILED);
  }

  /** All but notifications and dialogs is the terminal's chrome. */
  private present(request: RpcExtensionUIRequest): void {
    if (request.method === "notify") return this.notify(request.notifyType, request.message);
    if (!["select", "confirm", "input", "editor"].includes(request.method)) return;
    const isWanted = this.outbox.isOpen && !this.turn?.isCancelled;
    void (isWanted ? this.dialogs.ask(request as Dialog) : Promise.resolve(CANCELLED)).then((answer) => {
      this.pi.write({ type: "extension_ui_response", id: request.id, ...answer });
      this.turn?.touch();
    });
  }

  private notify(level: unknown, message: unknown): void {
    if (typeof message === "string" && this.updates.hasJustShown(message)) return;
    const severity = level === "warning" || level === "error" ? level : "info";
    const text = this.start.options.forwardNotify ? plainText(cut(String(message), 8000)) : "";
    if (this.start.capabilities.session?.notices) {
      this.outbox.send({
        sessionUpdate: "notice",
        severity,
        title: NOTICES[severity],
        ...(text && { description: text }),
      });
    } else if (text) this.outbox.say(`${NOTICES[severity]}:\n\n${text}`);
  }
}
