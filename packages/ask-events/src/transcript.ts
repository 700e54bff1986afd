// How a call and its result look in the transcript.
import type { AgentToolResult, Theme } from "@earendil-works/pi-coding-agent";
import { type Component, Text, TruncatedText } from "@earendil-works/pi-tui";
import { type AskResult, isAskResult } from "@pi-consort/contracts";
import { count, cut, oneLine, plainText } from "@pi-consort/session-model/text";
import { repair } from "./repair.ts";

const REASONS = { aborted: "Stopped before you answered", failed: "The form failed", no_ui: "Nobody could be asked" };
const brief = (text: string): string => oneLine(cut(text, 400));

export function renderCall(args: unknown, theme: Theme): Component {
  const { title, questions = [] } = repair(args).form ?? {};
  const amount = questions.length > 1 ? theme.fg("muted", ` (${count(questions.length, "question")})`) : "";
  return new TruncatedText(
    `${theme.fg("toolTitle", theme.bold("ask"))} ${brief(title ?? questions[0]?.prompt ?? "")}${amount}`,
  );
}

function summaryOf(result: AskResult, theme: Theme): string[] {
  const { error, cancelled, cancelReason, timedOut, mode, questions, answers } = result;
  if (error) return [theme.fg("error", `Invalid questions: ${brief(error.issues.map(({ path }) => path).join(", "))}`)];
  if (timedOut) return [theme.fg("warning", "Nobody answered in time")];
  if (cancelled) return [theme.fg("warning", cancelReason ? REASONS[cancelReason] : "Cancelled")];
  const lines = questions.map(({ id, label, prompt }) => {
    // An entry that another extension wrote may lack the prompt.
    const question = cut(brief(prompt || label), 200);
    const answer = Object.hasOwn(answers, id) ? answers[id] : undefined;
    const noted = (answer?.note ?? answer?.optionNotes) ? theme.fg("muted", " (with a note)") : "";
    const text = answer ? brief(answer.labels.join(", ")) + noted : theme.fg("muted", "not answered");
    return `${theme.fg(answer ? "success" : "muted", answer ? "✓" : "·")} ${theme.fg("muted", `${question} →`)} ${text}`;
  });
  return mode === "elaborate" ? [theme.fg("warning", "You asked for more explanation"), ...lines] : lines;
}

/** Each question with its answer; expanded, what the model was told. */
export function renderResult(
  { content, details }: AgentToolResult<unknown>,
  { expanded }: { expanded: boolean },
  theme: Theme,
): Component {
  if (expanded || !isAskResult(details)) {
    return new Text(
      theme.fg("toolOutput", plainText(content.map((block) => (block.type === "text" ? block.text : "")).join("\n"))),
      0,
      0,
    );
  }
  return new Text(summaryOf(details, theme).join("\n"), 0, 0);
}
