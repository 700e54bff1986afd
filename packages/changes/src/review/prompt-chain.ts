// Prompts that follow each other. Each gives undefined for "go back", and once the chain is over, nothing more is asked.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { ChoicePrompt, Prompt, PromptAnswer } from "@pi-consort/contracts/prompt";
import { ask } from "@pi-consort/kit/prompts/ask";

export type Heading = Pick<ChoicePrompt, "title" | "message" | "preview">;

export interface Choice<Value> {
  label: string;
  description?: string;
  value: Value;
}

/** The caller keeps it, so that coming back to a list finds the same page. */
export interface Paging {
  page: number;
}

const CHOICES_PER_PAGE = 15;

export function pageChoices(page: number, pages: number): Choice<number>[] {
  const description = `this is page ${page + 1} of ${pages}`;
  return [
    ...(page < pages - 1 ? [{ label: "Next page", description, value: page + 1 }] : []),
    ...(page > 0 ? [{ label: "Previous page", description, value: page - 1 }] : []),
  ];
}

export class PromptChain {
  isOver = false;
  /** Heads the next choice's message. It may name paths, so it must not go to the transcript. */
  notice: string | undefined;
  private readonly pi: ExtensionAPI;
  private readonly ctx: ExtensionContext;

  constructor(pi: ExtensionAPI, ctx: ExtensionContext) {
    this.pi = pi;
    this.ctx = ctx;
  }

  async choose<Value>(heading: Heading, choices: Choice<Value>[]): Promise<Value | undefined> {
    const options = choices.map((choice, index) => ({ ...choice, value: String(index) }));
    const message = [this.notice, heading.message].filter(Boolean).join("\n") || undefined;
    this.notice = undefined;
    const answer = await this.ask({ kind: "choice", ...heading, message, options });
    return answer && choices[Number(answer.value)]?.value;
  }

  /** The `fixed` choices are on every page. */
  async chooseFromPages<Value>(
    heading: Heading,
    choices: Choice<Value>[],
    fixed: Choice<Value>[] = [],
    paging: Paging = { page: 0 },
  ): Promise<Value | undefined> {
    const pages = Math.max(1, Math.ceil(choices.length / CHOICES_PER_PAGE));
    const wrap = (choice: Choice<Value>): Choice<{ chosen: Value }> => ({ ...choice, value: { chosen: choice.value } });
    for (;;) {
      const page = Math.min(paging.page, pages - 1);
      const shown = choices.slice(page * CHOICES_PER_PAGE, (page + 1) * CHOICES_PER_PAGE);
      const all = [...shown.map(wrap), ...pageChoices(page, pages), ...fixed.map(wrap)];
      const answer = await this.choose<number | { chosen: Value }>(heading, all);
      if (typeof answer !== "number") return answer?.chosen;
      paging.page = answer;
    }
  }

  async confirm(heading: Heading, confirmLabel: string): Promise<boolean> {
    return (await this.ask({ kind: "confirmation", ...heading, confirmLabel }))?.confirmed ?? false;
  }

  /** No text counts as going back. */
  async type(label: string, prompt: string, initial?: string): Promise<string | undefined> {
    const answer = await this.ask({
      kind: "form",
      form: { questions: [{ id: "text", label, prompt, type: "single", options: [] }] },
      answers: initial === undefined ? undefined : { text: { customText: initial } },
    });
    const text = answer?.answers.text?.customText?.trim();
    return text === "" ? undefined : text;
  }

  private async ask<Asked extends Prompt>(prompt: Asked): Promise<PromptAnswer<Asked> | undefined> {
    if (this.isOver) return undefined;
    const outcome = await ask(this.pi, this.ctx, { ...prompt, requested: true });
    if (outcome.status === "answered") return outcome.answer;
    this.isOver = outcome.status !== "cancelled";
    return undefined;
  }
}
