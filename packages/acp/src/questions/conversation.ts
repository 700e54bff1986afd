import type { Outbox } from "../updates/outbox.ts";
import { describeReplies, describeStep, readStepAnswer, type Step, type StepAnswer } from "./step.ts";

const CLOSED = "That question is closed, and needs no answer here.";

interface Question {
  step: Step;
  settle(answer: StepAnswer): void;
}

/** Questions in an editor without forms. Each is a message that ends the turn, while Pi goes on waiting. */
export class Conversation {
  private readonly outbox: Outbox;
  private readonly questions: Question[] = [];
  private onAsked: (() => void) | undefined;

  constructor(outbox: Outbox) {
    this.outbox = outbox;
  }

  /** The one that the user sees. */
  get current(): object | undefined {
    return this.questions[0];
  }

  /** For one listener at a time. */
  untilAsked(): Promise<void> {
    return this.current ? Promise.resolve() : new Promise((resolve) => (this.onAsked = resolve));
  }

  ask(step: Step, signal: AbortSignal): Promise<StepAnswer> {
    if (signal.aborted) return Promise.resolve("cancelled");
    return new Promise((resolve) => {
      const withdraw = (): void => {
        if (question === this.current) this.outbox.say(CLOSED);
        question.settle("cancelled");
      };
      const question: Question = {
        step,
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

  reply(message: string, ownWords: string | undefined): void {
    const [question] = this.questions;
    if (!question) return;
    const answer = readStepAnswer(question.step, message, ownWords);
    if (answer) question.settle(answer);
    else this.outbox.say(`That is none of the options. ${describeReplies(question.step)}`);
  }

  private showNext(): void {
    const [question] = this.questions;
    if (!question) return;
    this.outbox.say(describeStep(question.step));
    this.onAsked?.();
  }
}
