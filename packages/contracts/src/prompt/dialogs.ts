// Any prompt as Pi's own dialogs, which work in the terminal and over RPC.
import type { Prompt, PromptReply } from "./kinds.ts";
import { guardDialogs, type PromptTerminal } from "./pi-workarounds/guarded-dialogs.ts";
import { askInSteps, checkbox, excerpt, type Step, type StepAnswer, type StepOptions } from "./steps.ts";
import { describeTimeout, promptBody, visibleText } from "./text.ts";

interface DialogOptions {
  signal: AbortSignal;
  blockedKind?: "permission";
}

/** The part of `ctx.ui` that prompts need. */
export interface PromptDialogs extends Partial<PromptTerminal> {
  select(title: string, options: string[], settings: DialogOptions): Promise<string | undefined>;
  confirm(title: string, message: string, settings: DialogOptions): Promise<boolean>;
  input(title: string, placeholder: string | undefined, settings: DialogOptions): Promise<string | undefined>;
  notify(message: string, level: "warning"): void;
}

/** Shows a list to select from, or an input if there is none. Gives the reply's text. */
type ShowDialog = (title: string, lines?: string[]) => Promise<string | undefined>;

function titleOf({ formTitle, place, text: [first = "", ...rest], options }: Step): string {
  const question = (place ? `(${place.number}/${place.count}) ` : "") + first;
  const previews = options.map(({ label, preview }, index) => preview && `\n${index + 1}. ${label}\n${preview}`);
  return [formTitle, question, rest.filter(Boolean).join("\n\n"), ...previews].filter(Boolean).join("\n");
}

/** A dialog answers with the line's text, so numbers keep apart those that could read the same. */
function linesOf({ options, isMulti, takesText }: Step, isNumbered = takesText): string[] {
  const lines = options.map(({ label, description, hint, checked }, index) => {
    const mark = takesText && !isMulti ? (checked ? "✓ " : "") : checkbox(checked);
    const line = `${mark}${isNumbered ? `${index + 1}. ` : ""}${label}${hint ? ` (${hint})` : ""}${description ? ` — ${description}` : ""}`;
    return visibleText(line).replace(/\s+/g, " ");
  });
  return isNumbered || new Set(lines).size === lines.length ? lines : linesOf({ options, text: [] }, true);
}

async function showStep(show: ShowDialog, step: Step): Promise<StepAnswer> {
  const { options, isMulti, typed, actions } = step;
  const title = titleOf(step);
  // An input can't be filled in, so earlier text is kept by an empty reply, or from the list.
  if (options.length === 0 && !(actions && typed)) {
    const text = await show(typed ? `${title}\nLeave it empty for: ${typed}` : title);
    if (text !== undefined) return text === "" && step.skipping ? "skipped" : { text };
    if (!actions) return "cancelled";
  }

  const chosen = options.flatMap(({ checked }, index) => (checked ? [index] : []));
  const toggle = (index: number): number[] =>
    chosen.includes(index) ? chosen.filter((other) => other !== index) : [...chosen, index];
  const choices = linesOf(step).map((line, index): [string, StepAnswer | "type"] => [
    line,
    isMulti ? { chosen: toggle(index), text: typed, isPartial: true } : { chosen: [index] },
  ]);
  if (actions) {
    const isAnswered = chosen.length > 0 || Boolean(typed);
    choices.push([visibleText(`Type an answer…${typed ? ` (now: ${excerpt(typed)})` : ""}`), "type"]);
    // It comes first where it is the likely wish, so that even a client that always takes the first choice gets to the end.
    const isLikely = options.length === 0 || (isMulti && isAnswered);
    choices.splice(isLikely ? 0 : choices.length, 0, [isAnswered ? "Done" : "Skip", "skipped"]);
    for (const action of actions) choices.push([action, { action }]);
  }
  const answers = new Map(choices);
  for (;;) {
    const answer = answers.get((await show(title, [...answers.keys()])) ?? "") ?? "cancelled";
    if (answer !== "type") return answer;
    const text = await show(title);
    if (text !== undefined) return isMulti || !text.trim() ? { chosen, text, isPartial: true } : { text };
  }
}

/**
 * Shows a prompt with `select`, `confirm` and `input`, until the user replies or `signal` aborts.
 * `answering` is called at each reply, to stop the prompt's timeout. A confirmation is a `confirm`, which every host
 * can answer. With `offersAlternatives`, one that has alternatives is a `select`. In the terminal, a
 * `TypingGuard` stands in front of them.
 */
export async function showInDialogs(
  ui: PromptDialogs,
  prompt: Prompt,
  signal: AbortSignal,
  options: StepOptions & { answering?(): void; offersAlternatives?: boolean } = {},
): Promise<PromptReply> {
  let { expiresAt } = prompt;
  // Pi's own `timeout` for a dialog would read as a cancellation, and no other surface could stop it.
  const withTimeout = (text: string): string =>
    visibleText(expiresAt === undefined ? text : `${text}\n\n${describeTimeout(expiresAt, "reply")}`);
  const guarded = guardDialogs(ui, prompt, signal);
  if (prompt.kind === "confirmation" && !(options.offersAlternatives && prompt.alternatives?.length)) {
    const body = withTimeout(promptBody(prompt));
    return { confirmed: await guarded(() => ui.confirm(visibleText(prompt.title), body, { signal })) };
  }

  const settings: DialogOptions = prompt.kind === "approval" ? { signal, blockedKind: "permission" } : { signal };
  const show: ShowDialog = async (title, lines) => {
    if (signal.aborted) return undefined;
    const whole = withTimeout(title);
    const reply: unknown = await (lines
      ? guarded(() => ui.select(whole, lines, settings))
      : guarded(() => ui.input(whole, undefined, settings), true));
    if (signal.aborted as boolean) return undefined;
    expiresAt = undefined;
    options.answering?.();
    return typeof reply === "string" ? reply : undefined;
  };
  return askInSteps((step) => showStep(show, step), prompt, options);
}
