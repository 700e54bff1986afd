// Pi's `sendUserMessage` gives no result, so a message's way is read from the events that follow it.
import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext, InputEvent } from "@earendil-works/pi-coding-agent";
import { joinText } from "@pi-consort/session-model/content";
import { itemsOfMessage } from "@pi-consort/session-model/messages";
import type { Message, Receipt } from "../../protocol/control.ts";

export type OnProgress = (state: Receipt["state"], note?: string) => void;

interface Outgoing {
  message: Message;
  onProgress: OnProgress;
  /** Pi's `input` hook has seen it, and it is to start a run. */
  startsRun?: boolean;
}

/** A message in Pi's queue. One that was typed at the terminal has no `onProgress`. */
interface Queued {
  text: string;
  isSteering: boolean;
  onProgress?: OnProgress;
}

const CHECK_MS = 100;
const TIMEOUT_MS = 10_000;
const TIMEOUT_WITHOUT_SIGN_IN_MS = 1500;
const MAX_GIVEN_UP = 20;
const NOT_STARTED = "Pi did not start on it. An extension may have taken it, or the terminal shows an error.";
const NO_SIGN_IN = "Pi has no model that it is signed in to. Choose another, or use /login at the terminal.";

/** Hands messages to Pi one at a time, so that each event belongs to a known message. */
export class Delivery {
  private readonly pi: ExtensionAPI;
  private readonly ctx: ExtensionContext;
  private readonly hasDialog: () => boolean;
  private readonly stops: (() => void)[];
  private readonly held: Outgoing[] = [];
  private current: Outgoing | undefined;
  private queued: Queued[] = [];
  /** One of these may still arrive, and its sender must then know not to send it again. */
  private givenUp: Queued[] = [];
  private isRunning: boolean;
  private timer: NodeJS.Timeout | undefined;

  constructor(pi: ExtensionAPI, ctx: ExtensionContext, hasDialog: () => boolean) {
    this.pi = pi;
    this.ctx = ctx;
    this.hasDialog = hasDialog;
    this.isRunning = ctx.signal !== undefined;
    this.stops = [
      pi.on("input", (event) => this.onInput(event)),
      pi.on("message_start", ({ message }) => void (message.role === "user" && this.onArrival(message))),
      pi.on("agent_start", () => void (this.isRunning = true)),
      pi.on("session_compact_failed", ({ aborted }) => void (aborted && this.dropHeld())),
      pi.on("agent_settled", () => {
        this.isRunning = false;
        if (ctx.hasPendingMessages()) return;
        for (const one of this.queued.splice(0)) this.giveUp(one, "It was taken out of Pi's queue before Pi read it.");
      }),
    ];
  }

  send(message: Message, onProgress: OnProgress): void {
    this.held.push({ message, onProgress });
    if (!this.current) this.sendNext();
  }

  /** After Stop, a message that waited must not start a run. */
  dropHeld(): void {
    for (const { onProgress } of this.held.splice(0)) onProgress("failed", "Pi was stopped before it read this.");
  }

  stop(): void {
    clearTimeout(this.timer);
    for (const stop of this.stops) stop();
    for (const one of [...this.queued, this.current, ...this.held])
      one?.onProgress?.("failed", "The session ended before Pi read it.");
  }

  private sendNext(): void {
    clearTimeout(this.timer);
    this.current = undefined;
    if (this.held.length === 0) return;
    // Pi drops a message that comes while it compacts outside a run.
    if (!this.ctx.isIdle() && !this.isRunning) {
      for (const { onProgress } of this.held) onProgress("queued");
      this.timer = setTimeout(() => this.sendNext(), CHECK_MS);
      return;
    }
    const current = (this.current = this.held.shift());
    if (!current) return;
    const { text, images = [], deliverAs = "steer" } = current.message;
    const { model, modelRegistry } = this.ctx;
    const isSignedIn = model !== undefined && modelRegistry.hasConfiguredAuth(model as Model<Api>);
    this.watch(current, isSignedIn ? TIMEOUT_MS : TIMEOUT_WITHOUT_SIGN_IN_MS, isSignedIn ? NOT_STARTED : NO_SIGN_IN);
    const pictures = images.map(({ mimeType, data }) => ({ type: "image" as const, mimeType, data }));
    this.pi.sendUserMessage([{ type: "text", text }, ...pictures], { deliverAs, expandPromptTemplates: true });
  }

  private watch(current: Outgoing, patienceMs: number, reason: string): void {
    this.timer = setTimeout(() => {
      if (this.hasDialog() || (current.startsRun && !this.ctx.isIdle())) return this.watch(current, patienceMs, reason);
      this.giveUp({ text: current.message.text, isSteering: false, onProgress: current.onProgress }, reason);
      this.sendNext();
    }, patienceMs);
  }

  private giveUp(message: Queued, reason: string): void {
    message.onProgress?.("failed", reason);
    this.givenUp = [...this.givenUp, message].slice(-MAX_GIVEN_UP);
  }

  private onInput({ text, source, streamingBehavior }: InputEvent): undefined {
    const ours = source === "extension" && !this.current?.startsRun ? this.current : undefined;
    if (streamingBehavior) {
      this.queued.push({ text, isSteering: streamingBehavior === "steer", onProgress: ours?.onProgress });
      ours?.onProgress("queued");
      if (ours) this.finishCurrent();
    } else if (ours) ours.startsRun = true;
  }

  private onArrival(message: object): void {
    if (this.current?.startsRun) {
      this.current.onProgress("sent");
      return this.finishCurrent();
    }
    const [item] = itemsOfMessage(message);
    const text = item?.type === "user" ? joinText(item.content) : "";
    // A prompt template arrives with other words than were sent. Pi reads steering before any follow-up.
    const arrived =
      [...this.queued, ...this.givenUp].find((one) => one.text === text) ??
      this.queued.find((one) => one.isSteering) ??
      this.queued[0];
    arrived?.onProgress?.("sent");
    this.queued = this.queued.filter((one) => one !== arrived);
    this.givenUp = this.givenUp.filter((one) => one !== arrived);
  }

  /** The next one waits until Pi is through with its event, which keeps the order. */
  private finishCurrent(): void {
    clearTimeout(this.timer);
    this.current = undefined;
    this.timer = setTimeout(() => this.sendNext());
  }
}
