import type { AskUserOptions, PromptContext, PromptOutcome } from "./asking.ts";
import { findPromptProblem } from "./check-prompt.ts";
import type { PromptHost } from "./connection.ts";
import type { Prompt } from "./kinds.ts";
import { PendingPrompt } from "./pending-prompt.ts";

/**
 * Shows a prompt in Pi and on every attached surface, once those before it have closed. The first valid answer wins.
 * Rejects if the prompt is malformed.
 */
export async function askUser<Asked extends Prompt>(
  pi: PromptHost,
  ctx: PromptContext,
  prompt: Asked,
  options: AskUserOptions<Asked> = {},
): Promise<PromptOutcome<Asked>> {
  const problem = findPromptProblem(prompt);
  if (problem) throw new TypeError(`Nothing was asked, because ${problem}.`);
  const plain = JSON.parse(JSON.stringify(prompt)) as Prompt;
  // `readReply` lets through only the answer of this prompt's kind.
  return new PendingPrompt(pi, ctx, plain, options).ask() as Promise<PromptOutcome<Asked>>;
}
