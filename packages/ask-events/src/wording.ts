// What the model reads.
import type { AskForm, AskOption, AskQuestion, AskResult } from "@pi-consort/contracts";
import { cut, oneLine } from "@pi-consort/session-model/text";
import { chosenOptions, type Draft, notedOptions } from "./draft.ts";
import { type Page, pagesOf } from "./result.ts";

const nameOf = ({ label, value }: AskOption): string => (value === label ? label : `${label} (${value})`);

function pageText({ question, draft, answer }: Page): string {
  const chosen = chosenOptions(question, draft).map(nameOf);
  return [
    `[${question.id}] ${cut(oneLine(question.prompt), 300)}`,
    ...(answer ? [] : ["Not answered."]),
    ...(chosen.length > 0 ? [`Chosen: ${chosen.join("; ")}`] : []),
    ...(draft.typed ? [`Typed: ${draft.text}`] : []),
    ...(draft.note ? [`Note: ${draft.note}`] : []),
    ...notedOptions(question, draft).map(({ option, note }) => `Note on ${nameOf(option)}: ${note}`),
  ].join("\n");
}

function questionText({ prompt, type, options }: AskQuestion, index: number): string {
  const lines = options.map(({ label, description, preview }) =>
    [
      `   - ${label}${description ? `: ${oneLine(description)}` : ""}`,
      ...(preview ? cut(preview, 1000).split("\n") : []),
    ].join("\n     "),
  );
  return [`${index + 1}. ${prompt}${type === "multi" ? " (any number)" : ""}`, ...lines].join("\n");
}

/** A tool's result speaks of the user; the message that a command sends is the user's own. */
export function resultText(form: AskForm, drafts: readonly Draft[], result: AskResult, voice: "tool" | "user"): string {
  const { cancelled, cancelReason, elaboration } = result;
  if (result.timedOut) {
    return (
      "Nobody answered the form in time. That is neither a refusal nor a choice. Go on only with what does not " +
      "depend on the answers, put the open questions in your reply, and do not call ask_user for them again."
    );
  }
  if (cancelReason === "aborted") return "The form was closed before the user answered, because the run was stopped.";
  if (cancelReason) {
    const why = cancelReason === "no_ui" ? "this session has no way to show a form" : "the form failed";
    const advice =
      "The user has not refused. Ask these questions in your reply, and do not call ask_user for them again.";
    return [`Nobody could be asked: ${why}. ${advice}`, ...form.questions.map(questionText)].join("\n\n");
  }
  if (cancelled)
    return "The user cancelled the form without answering. Do not assume answers, or show the same form again.";
  const lead = elaboration
    ? `${voice === "tool" ? "The user wants" : "I would like"} more explanation before deciding. ${elaboration.instruction}`
    : voice === "tool"
      ? `The user submitted ${Object.keys(result.answers).length > 0 ? "these answers" : "the form with no question answered"}.`
      : "Here are my answers.";
  return [lead, ...pagesOf(form, drafts).map(pageText)].join("\n\n");
}
