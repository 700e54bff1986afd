import { setTimeout as sleep } from "node:timers/promises";
import { checkbox, type Step, type StepAnswer } from "@pi-consort/contracts/prompt";
import { oneLine } from "@pi-consort/session-model/text";
import type { ClientTraits } from "../client.ts";
import type { Outbox } from "../updates/outbox.ts";
import { asInlineText, asPlainText } from "../updates/markdown.ts";

const normalize = (text: string): string =>
  oneLine(text)
    .toLowerCase()
    .replace(/[.!)]$/, "");

/** Numbers would be mistaken for labels that start with numbers themselves. */
const isNumbered = ({ options }: Step): boolean => !options.some(({ label }) => /^\d/.test(normalize(label)));

function describeReplies(step: Step): string {
  const { options, isMulti, takesText, skipping } = step;
  const one = isNumbered(step) ? "a number or a label" : "a label";
  const choice = isMulti ? `${isNumbered(step) ? "numbers or labels" : "labels"}, with commas between them` : one;
  const ways = [options.length > 0 && `with ${choice}`, takesText && "in your own words"].filter(Boolean);
  return `Reply ${ways.join(", or ")}. Reply ${skipping ? `skip to ${skipping}, or ` : ""}cancel to dismiss the question.`;
}

export function describeStep(step: Step): string {
  const lines = step.options.map(({ label, description = "", hint = "", checked, preview = "" }, index) => {
    // A reply replaces the whole answer to a form's question, so only a toggle shows its state.
    const mark = step.takesText ? "" : checkbox(checked);
    const words = [asInlineText(mark + label), asInlineText(hint), asInlineText(description)]
      .filter(Boolean)
      .join(" — ");
    const shown = preview && `\n${asPlainText(preview)}`.replaceAll("\n", "\n    ");
    return `${isNumbered(step) ? `${index + 1}.` : "-"} ${words}${shown}`;
  });
  const { formTitle, place, typed } = step;
  const heading = [(place?.number ?? 1) === 1 ? formTitle : "", place && `Question ${place.number} of ${place.count}`];
  return [
    ...[...heading, ...step.text, typed].map((text = "") => asPlainText(text)),
    lines.join("\n"),
    describeReplies(step),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Undefined also for a label that two options have. */
function findOption(step: Step, typed: string): number | undefined {
  const wanted = normalize(typed);
  const [index, other] = step.options.flatMap(({ label }, at) => (normalize(label) === wanted ? [at] : []));
  if (index !== undefined) return other === undefined ? index : undefined;
  const number = isNumbered(step) && /^\d+$/.test(wanted) ? Number(wanted) : 0;
  return number >= 1 && number <= step.options.length ? number - 1 : undefined;
}

function findOptions(step: Step, typed: string): number[] | undefined {
  const one = findOption(step, typed);
  if (one !== undefined) return [one];
  const parts = typed.split(/^[\d\s,]+$/.test(typed) ? /[\s,]+/ : /,| and |\n/).filter((part) => part.trim() !== "");
  const several = parts.map((part) => findOption(step, part));
  return step.isMulti && several.length > 0 && several.every((index) => index !== undefined) ? several : undefined;
}

/** Undefined if the message answers nothing. Only a whole number or label chooses: "not 2" is the user's own words. */
export function readStepAnswer(step: Step, message: string): StepAnswer | undefined {
  const chosen = findOptions(step, message);
  if (chosen) return { chosen };
  if (normalize(message) === "cancel") return "cancelled";
  if (normalize(message) === "skip" && step.skipping) return "skipped";
  return step.takesText && message.trim() !== "" ? { text: message.trim() } : undefined;
}

const WAITS_FOR_ANSWER = "Your message waits until the question above is answered. Reply cancel to dismiss it.";
const CLOSED = "That question is closed, and needs no answer here.";
const WENT_ON = "The last question closed before you replied, and Pi went on. Your message is not taken as its answer.";

const ANSWER_MARK = /^\s*answer:\s*/i;
/** These need no mark, unless they come so soon that they may have been queued. */
const PLAIN_REPLY = /^(\d[\d ,]*|skip)$/;
const NEEDS_MARK = 'Start your reply with "answer:".';

/** Nobody reads a question and replies in less. A message that an editor had queued comes sooner. */
export const READING_MS = 1000;

interface Question {
  step: Step;
  /** Called for each reply, even one that answers nothing. */
  onReply: (() => void) | undefined;
  /** Some clients drop what comes between turns. */
  wasInTurn?: boolean;
  settle(answer: StepAnswer): void;
}

/** The question that a message can answer, as things stood when it came. */
export interface Seen {
  question: object;
  /** There was time to read it. */
  wasRead: boolean;
}

/** Questions in an editor without forms. Each is a message that ends the turn, while Pi goes on waiting. */
export class Conversation {
  private readonly outbox: Outbox;
  private readonly questions: Question[] = [];
  isInTurn = false;
  private closedUnseen = false;
  private onAsked: (() => void) | undefined;
  private readonly client: ClientTraits;
  private readonly catchUp: () => Promise<unknown>;
  /** Set from the end of a turn until the user can have read it. */
  private reading: object | undefined;

  /** `catchUp` resolves once the editor has worked through what it was sent, which can take a busy one seconds. */
  constructor(outbox: Outbox, client: ClientTraits, catchUp: () => Promise<unknown>) {
    this.catchUp = catchUp;
    this.client = client;
    this.outbox = outbox;
  }

  /** The one that the user sees. */
  get current(): object | undefined {
    return this.questions[0];
  }

  /** The one that a message which comes now can answer. An editor sends one queued message as each turn ends. */
  get seen(): Seen | undefined {
    const [question] = this.questions;
    const wasRead = !this.isInTurn && this.reading === undefined;
    return question?.wasInTurn && (wasRead || this.client.answersAtOnce) ? { question, wasRead } : undefined;
  }

  /** Says again what the user may have missed since the last turn. */
  beginTurn(): void {
    this.isInTurn = true;
    if (this.closedUnseen) this.outbox.say(WENT_ON);
    this.closedUnseen = false;
    if (!this.questions[0]?.wasInTurn) this.showNext();
  }

  endTurn(): void {
    this.isInTurn = false;
    if (this.current) void this.waitForReading();
  }

  /** The user has dismissed it, so they need no reminder. */
  forgetClosed(): void {
    this.closedUnseen = false;
  }

  /** For one listener at a time. */
  untilAsked(): Promise<void> {
    return this.current ? Promise.resolve() : new Promise((resolve) => (this.onAsked = resolve));
  }

  ask(step: Step, signal: AbortSignal, onReply?: () => void): Promise<StepAnswer> {
    if (signal.aborted) return Promise.resolve("cancelled");
    return new Promise((resolve) => {
      const withdraw = (): void => {
        if (question === this.current) this.outbox.say(CLOSED);
        this.closedUnseen ||= question.wasInTurn === true && !this.isInTurn;
        question.settle("cancelled");
      };
      const question: Question = {
        step,
        onReply,
        settle: (answer) => {
          const wasShown = question === this.current;
          signal.removeEventListener("abort", withdraw);
          this.questions.splice(this.questions.indexOf(question), 1);
          resolve(answer);
          if (wasShown) this.showNext();
        },
      };
      signal.addEventListener("abort", withdraw);
      if (this.questions.push(question) === 1) this.showNext();
    });
  }

  /** The words by which a message answers. Undefined if it may have been queued before the question. */
  readReply(message: string, seen: Seen | undefined): string | undefined {
    if (!seen || seen.question !== this.current) return undefined;
    const words = normalize(message);
    if (!this.client.marksAnswers || words === "cancel" || (seen.wasRead && PLAIN_REPLY.test(words))) return message;
    return ANSWER_MARK.test(message) ? message.replace(ANSWER_MARK, "") : undefined;
  }

  /** For a message that has to wait for the answer. */
  remind(): void {
    this.say(WAITS_FOR_ANSWER);
  }

  reply(message: string): void {
    const [question] = this.questions;
    if (!question) return;
    question.onReply?.();
    const answer = readStepAnswer(question.step, message);
    if (answer) question.settle(answer);
    else this.say(`That is none of the options. ${describeReplies(question.step)}`);
  }

  /** For text that asks for a reply. */
  private say(text: string): void {
    this.outbox.say(this.client.marksAnswers ? `${text} ${NEEDS_MARK}` : text);
  }

  private async waitForReading(): Promise<void> {
    const reading = (this.reading = {});
    // The turn's reply leaves first.
    await sleep();
    await this.catchUp();
    await sleep(READING_MS);
    // Zed takes several of its frames to send what it had queued.
    for (let frame = 0; frame < 3; frame++) await this.catchUp();
    if (this.reading === reading) this.reading = undefined;
  }

  private showNext(): void {
    const [question] = this.questions;
    if (!question) return;
    question.wasInTurn = this.isInTurn;
    this.say(describeStep(question.step));
    this.onAsked?.();
  }
}
