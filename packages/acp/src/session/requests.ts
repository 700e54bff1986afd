// The editor's `session/prompt` requests. Pi's work can outlast one: a question ends the turn, and the next goes on.
import { isDeepStrictEqual } from "node:util";
import type { ContentBlock, StopReason } from "@agentclientprotocol/sdk";
import { readSentPrompt } from "@pi-consort/session-model/attachments";
import type { Conversation, Seen } from "../questions/conversation.ts";
import { asPlainText } from "../updates/markdown.ts";
import type { Outbox } from "../updates/outbox.ts";
import type { EditorPrompt } from "./prompt.ts";

const DROPPED = "This message was still waiting, and has not been sent:";
const NO_IMAGES = "An answer can't carry an image, so it was left out.";
const LEFT_OUT = "The model got only the name of this file, since it is neither text nor an image that Pi takes:";

/** The answers to `_session/steering`, a convention of other bridges. */
export type SteeringOutcome = "injected" | "promptRequired" | "startedNewTurn";

export interface Worker {
  read(blocks: ContentBlock[]): Promise<EditorPrompt>;
  /** A request begins. */
  begin(): void;
  /** Gives Pi a prompt and follows it to its end. With none, follows what an answer has set going. */
  work(prompt: EditorPrompt | undefined): Promise<StopReason>;
  /** Adds a message to the run under way. Gives false if there is none. */
  steer(prompt: EditorPrompt): Promise<boolean>;
  /** After a run, the steering messages that it ended without. */
  takeLeftovers(): Promise<EditorPrompt[]>;
  addContext(text: string): void;
  /** Sends what belongs before the reply. */
  finish(stopReason: StopReason | undefined): Promise<void>;
}

export class Requests {
  private readonly worker: Worker;
  private readonly conversation: Conversation;
  private readonly outbox: Outbox;
  /** What Pi has yet to be given. */
  private readonly waiting: (EditorPrompt | undefined)[] = [];
  private working: Promise<StopReason> | undefined;
  private last: Promise<unknown> = Promise.resolve();
  /** The reply to the last request that has a turn of its own, until it is given. */
  private open: Promise<StopReason> | undefined;
  /** The requests that wait for a turn of their own. No later message may overtake them. */
  private queued = 0;
  /** Messages are sorted one by one, so that they keep their order. */
  private sorted: Promise<unknown> = Promise.resolve();
  private stops = 0;
  private readonly unsent = new WeakSet<EditorPrompt>();
  private stoppedBlocks: ContentBlock[] = [];

  constructor(worker: Worker, conversation: Conversation, outbox: Outbox) {
    this.worker = worker;
    this.conversation = conversation;
    this.outbox = outbox;
  }

  /** One that comes during a turn steers it, and both end together. If it can't steer, it is the next message. */
  async take(blocks: ContentBlock[]): Promise<StopReason> {
    const [seenQuestion, isStopped] = [this.conversation.seen, this.watchForStop()];
    const { reply } = await this.inOrder(async () => {
      const { open } = this;
      const hasJoined = open !== undefined && (await this.join(blocks, isStopped));
      return { reply: hasJoined ? open : this.enqueue(blocks, seenQuestion, isStopped) };
    });
    return reply;
  }

  /** A message that has no reply to wait for, and answers no question. */
  steer(blocks: ContentBlock[], mayStartTurn: boolean): Promise<SteeringOutcome> {
    const isStopped = this.watchForStop();
    return this.inOrder(async () => {
      if (this.open && (await this.join(blocks, isStopped))) return "injected";
      if (!mayStartTurn) return "promptRequired";
      // A bad message is refused now, while there is a request to refuse.
      await this.worker.read(blocks);
      void this.enqueue(blocks, undefined, isStopped);
      return "startedNewTurn";
    });
  }

  /** Drops all that waits. Resolves when each request has its reply. */
  async cancel(): Promise<void> {
    this.stops++;
    this.giveBack(this.waiting.splice(0));
    this.conversation.forgetClosed();
    await this.sorted;
    await this.last;
  }

  /** The editor shows these as sent, so the user must hear that they were not. */
  giveBack(prompts: (EditorPrompt | undefined)[]): void {
    for (const prompt of prompts.filter((one) => one !== undefined)) {
      this.unsent.add(prompt);
      this.outbox.say(`${DROPPED}\n\n${asPlainText(readSentPrompt(prompt.message).words || "[image]")}`);
    }
  }

  private watchForStop(): () => boolean {
    const { stops } = this;
    return () => stops !== this.stops;
  }

  private inOrder<Result>(sort: () => Promise<Result>): Promise<Result> {
    const result = this.sorted.then(sort);
    this.sorted = result.catch(() => undefined);
    return result;
  }

  private async join(blocks: ContentBlock[], isStopped: () => boolean): Promise<boolean> {
    const prompt = await this.worker.read(blocks);
    const isNext = this.queued === 0 && this.waiting.length === 0 && !this.conversation.current;
    if (!isNext || isStopped() || prompt.command !== undefined || !(await this.worker.steer(prompt))) return false;
    this.tellLeftOut(prompt);
    return true;
  }

  private enqueue(
    blocks: ContentBlock[],
    seenQuestion: Seen | undefined,
    isStopped: () => boolean,
  ): Promise<StopReason> {
    this.queued++;
    const reply = this.last.then(() => this.serve(blocks, seenQuestion, isStopped));
    this.open = reply;
    const close = (): void => {
      if (this.open === reply) this.open = undefined;
    };
    this.last = reply.then(close, close);
    return reply;
  }

  private tellLeftOut({ leftOut }: EditorPrompt): void {
    for (const place of leftOut) this.outbox.say(`${LEFT_OUT}\n\n${asPlainText(place)}`);
  }

  private async serve(
    blocks: ContentBlock[],
    seenQuestion: Seen | undefined,
    isStopped: () => boolean,
  ): Promise<StopReason> {
    const prompt = await this.worker.read(this.withoutResent(blocks)).finally(() => this.queued--);
    if (isStopped()) {
      this.giveBack([prompt]);
      return "cancelled";
    }
    this.worker.begin();
    this.conversation.beginTurn();
    this.tellLeftOut(prompt);
    let stopReason: StopReason | undefined;
    try {
      this.route(prompt, seenQuestion);
      const asked = this.conversation.untilAsked().then((): StopReason => "end_turn");
      stopReason = await Promise.race([this.startWorking(), asked]);
      return (stopReason = isStopped() ? "cancelled" : stopReason);
    } finally {
      if (!this.unsent.has(prompt)) this.stoppedBlocks = stopReason === "cancelled" ? blocks : [];
      await this.worker.finish(stopReason);
      this.conversation.endTurn();
    }
  }

  private route(prompt: EditorPrompt, seenQuestion: Seen | undefined): void {
    const { current } = this.conversation;
    const reply = this.conversation.readReply(prompt.answer, seenQuestion);
    // A message that was sent before the question showed is no answer to it.
    if (prompt.command !== undefined || reply === undefined) {
      this.waiting.push(prompt);
      if (current) this.conversation.remind();
      return;
    }
    if (prompt.images.length > 0) this.outbox.say(NO_IMAGES);
    // It was meant as the answer after all, but came before the question was known to be seen.
    if ([prompt.message, reply].some((text) => text === this.waiting.at(-1)?.message)) this.waiting.pop();
    if (prompt.context) this.worker.addContext(prompt.context);
    this.conversation.reply(reply);
    if (!this.working) this.waiting.unshift(undefined);
  }

  private startWorking(): Promise<StopReason> {
    if (!this.working && this.conversation.current) return Promise.resolve("end_turn");
    const working = (this.working ??= this.workThrough());
    // It may end while no request waits for it.
    working.catch(() => undefined);
    return working;
  }

  /** Ends as the last prompt did. An earlier one's error is already in the conversation. */
  private async workThrough(): Promise<StopReason> {
    for (;;) {
      const isStopped = this.watchForStop();
      const worked = this.worker.work(this.waiting.shift());
      await worked.catch(() => undefined);
      const leftovers = this.worker.takeLeftovers();
      // A Pi that ignored Stop may not answer, and the reply must not wait for it.
      if (isStopped()) void leftovers.then((prompts) => this.giveBack(prompts));
      else {
        const prompts = await leftovers;
        if (isStopped()) this.giveBack(prompts);
        else this.waiting.unshift(...prompts);
      }
      if (this.waiting.length > 0) continue;
      this.working = undefined;
      return worked;
    }
  }

  /** CodeCompanion sends a stopped prompt again, in front of the next one. That is of use only if Pi never got it. */
  private withoutResent(blocks: ContentBlock[]): ContentBlock[] {
    const { length } = this.stoppedBlocks;
    const isResent = blocks[length]?.type === "text" && isDeepStrictEqual(blocks.slice(0, length), this.stoppedBlocks);
    return isResent ? blocks.slice(length) : blocks;
  }
}
