import type { Step, StepAnswer } from "@pi-consort/contracts/prompt";
import type { Outbox } from "../updates/outbox.ts";
import { describeReplies, describeStep, readStepAnswer } from "./step.ts";

const CLOSED = "That question is closed, and needs no answer here.";
const WENT_ON = "The last question closed before you replied, and Pi went on. Your message is not taken as its answer.";

interface Question {
  step: Step;
  /** Called for each reply, even one that answers nothing. */
  onReply: (() => void) | undefined;
  /** Some clients drop what comes between turns. */
  wasInTurn?: boolean;
  settle(answer: StepAnswer): void;
}

/** Questions in an editor without forms. Each is a message that ends the turn, while Pi goes on waiting. */
export class Conversation {
  private readonly outbox: Outbox;
  private readonly questions: Question[] = [];
  private isInTurn = false;
  private closedUnseen = false;
  private onAsked: (() => void) | undefined;

  constructor(outbox: Outbox) {
    this.outbox = outbox;
  }

  /** The one that the user sees. */
  get current(): object | undefined {
    return this.questions[0];
  }

  /** The one that a message can answer. */
  get seen(): object | undefined {
    return this.questions[0]?.wasInTurn ? this.current : undefined;
  }

  /** Says again what the user may have missed since the last turn. */
  beginTurn(): void {
    this.isInTurn = true;
    if (this.closedUnseen) this.outbox.say(WENT_ON);
    this.closedUnseen = false;
    if (this.current && !this.seen) this.showNext();
  }

  endTurn(): void {
    this.isInTurn = false;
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

  reply(message: string): void {
    const [question] = this.questions;
    if (!question) return;
    question.onReply?.();
    const answer = readStepAnswer(question.step, message);
    if (answer) question.settle(answer);
    else this.outbox.say(`That is none of the options. ${describeReplies(question.step)}`);
  }

  private showNext(): void {
    const [question] = this.questions;
    if (!question) return;
    question.wasInTurn = this.isInTurn;
    this.outbox.say(describeStep(question.step));
    this.onAsked?.();
  }
}
