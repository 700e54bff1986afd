import type { AskAnswer, AskElaborationItem, AskForm, AskOption, AskQuestion, AskResult } from "@pi-consort/contracts";
import { cut, oneLine } from "@pi-consort/session-model/text";
import { chosenOptions, type Draft, EMPTY_DRAFT, isAnswered, notedOptions } from "./draft.ts";

/** A question with the user's work on it. */
export interface Page {
  question: AskQuestion;
  draft: Draft;
  answer?: AskAnswer;
}

function answerOf(question: AskQuestion, draft: Draft): AskAnswer | undefined {
  if (!isAnswered(draft)) return undefined;
  const options = chosenOptions(question, draft);
  const typed = draft.typed ? [draft.text] : [];
  const notes = notedOptions(question, draft).filter(({ index }) => draft.chosen.includes(index));
  return {
    values: [...options.map(({ value }) => value), ...typed],
    labels: [...options.map(({ label }) => label), ...typed],
    indices: draft.chosen.map((index) => index + 1),
    ...(draft.typed && { customText: draft.text }),
    ...(draft.note && { note: draft.note }),
    ...(notes.length > 0 && { optionNotes: Object.fromEntries(notes.map(({ option, note }) => [option.value, note])) }),
  };
}

export function pagesOf({ questions }: AskForm, drafts: readonly Draft[]): Page[] {
  return questions.map((question, index) => {
    const draft = drafts[index] ?? EMPTY_DRAFT;
    return { question, draft, answer: answerOf(question, draft) };
  });
}

function itemsOf({ question, draft, answer }: Page): AskElaborationItem[] {
  const about = { question, answered: answer !== undefined, ...(answer && { answer }) };
  const optionItems = notedOptions(question, draft).map(({ index, option, note }) => ({
    target: { kind: "option" as const, optionValue: option.value },
    ...about,
    option,
    selected: draft.chosen.includes(index),
    note,
  }));
  return draft.note ? [{ target: { kind: "question" }, ...about, note: draft.note }, ...optionItems] : optionItems;
}

function elaborationOf(pages: Page[], answers: AskResult["answers"]): Pick<AskResult, "continuation" | "elaboration"> {
  const items = pages.flatMap(itemsOf);
  const affected = [...new Set(items.map(({ question }) => question.id))];
  const reask = pages.some(({ answer }) => !answer);
  const statusOf = ({ question, answer }: Page) =>
    affected.includes(question.id) ? "needs_clarification" : answer ? "answered" : "unanswered";
  const instruction = [
    items.length > 0
      ? "Reply to each of the user's notes first."
      : "Explain the questions and their options in more depth first.",
    reask
      ? "Then ask again, but only what is still open."
      : "Then check that the answers still stand before you act on them.",
    "Keep the answers already given.",
  ].join(" ");
  return {
    continuation: {
      strategy: affected.length > 0 ? "refine_only" : "resume",
      affectedQuestionIds: affected,
      preservedAnswers: answers,
      questionStates: Object.fromEntries(pages.map((page) => [page.question.id, { status: statusOf(page) }])),
    },
    elaboration: { instruction, nextAction: reask ? "clarify_then_reask" : "clarify", items },
  };
}

export function cancelledResult({ title, questions }: AskForm, cancelReason?: AskResult["cancelReason"]): AskResult {
  return {
    ...(title && { title }),
    cancelled: true,
    ...(cancelReason && { cancelReason }),
    mode: "submit",
    questions: questions.map(({ id, label, prompt, type }) => ({ id, label, prompt, type })),
    answers: {},
  };
}

export function answeredResult(form: AskForm, drafts: readonly Draft[], mode: AskResult["mode"]): AskResult {
  const pages = pagesOf(form, drafts);
  const answers = Object.fromEntries(pages.flatMap(({ question, answer }) => (answer ? [[question.id, answer]] : [])));
  return {
    ...cancelledResult(form),
    cancelled: false,
    mode,
    answers,
    ...(mode === "elaborate" && elaborationOf(pages, answers)),
  };
}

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

/** What the model reads. A tool's result speaks of the user; the message that a command sends is the user's own. */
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
