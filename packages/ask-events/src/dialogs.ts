// The form over RPC, as `select` and `input` dialogs. Every choice works with `select` alone.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AskQuestion } from "@pi-consort/contracts";
import { describeTimeout, MAX_ANSWER_LENGTH } from "@pi-consort/contracts/prompt";
import { tell } from "@pi-consort/kit/commands/report";
import { oneLine, plainText } from "@pi-consort/session-model/text";
import type { Countdown } from "./countdown.ts";
import { isAnswered } from "./draft.ts";
import { answerSummary, BUTTONS, DISCARD_QUESTION, excerpt, TOO_LONG } from "./labels.ts";
import { pagesOf } from "./result.ts";
import {
  type Action,
  draftOf,
  type Field,
  type FormState,
  type OpenForm,
  questionOf,
  reduce,
  rowsOf,
  textOf,
} from "./state.ts";

type Dialogs = Pick<ExtensionContext["ui"], "select" | "input">;

interface Dialog {
  title: string;
  /** A dialog stands for one that opens from this one. */
  choices: [label: string, Action | Dialog][];
  onCancel?: Action;
}

function headingOf({ form, tab }: FormState, { prompt }: AskQuestion): string {
  const place = form.questions.length > 1 ? `(${tab + 1}/${form.questions.length}) ` : "";
  return plainText([form.title, `${place}${prompt}`].filter(Boolean).join("\n"));
}

function noteDialog({ options }: AskQuestion): Dialog {
  const onOptions = options.map(({ label }, field): Dialog["choices"][number] => [
    `${field + 1}. ${oneLine(label)}`,
    { type: "edit", field },
  ]);
  return { title: "Add a note to", choices: [["The question", { type: "edit", field: "note" }], ...onOptions] };
}

function questionDialog(state: FormState, question: AskQuestion): Dialog {
  const { tab } = state;
  const draft = draftOf(state);
  const multi = question.type === "multi";
  const mark = (on: boolean): string => (multi ? (on ? "[x] " : "[ ] ") : on ? "✓ " : "");
  const choices: Dialog["choices"] = question.options.map(({ label, description }, row) => [
    oneLine(`${mark(draft.chosen.includes(row))}${row + 1}. ${label}${description ? ` — ${description}` : ""}`),
    { type: "pick", row },
  ]);
  const next: Dialog["choices"][number] = [isAnswered(draft) ? BUTTONS.next : "Skip", { type: "tab", tab: tab + 1 }];
  // First where it is the likely wish, so that even a client that always takes the first choice gets to the end.
  const nextIsFirst = multi ? isAnswered(draft) : choices.length === 0;
  choices.push(
    [`${BUTTONS.typed}…${draft.typed ? ` (now: ${excerpt(draft.text, 60)})` : ""}`, { type: "edit", field: "answer" }],
    ["Add a note…", noteDialog(question)],
  );
  choices.splice(nextIsFirst ? 0 : choices.length, 0, next);
  if (tab > 0) choices.push(["Back", { type: "tab", tab: tab - 1 }]);
  const previews = question.options.flatMap(({ label, preview }, row) =>
    preview ? [plainText(`${row + 1}. ${label}\n${preview}`)] : [],
  );
  return { title: [headingOf(state, question), ...previews].join("\n\n"), choices, onCancel: { type: "cancel" } };
}

function buttonDialog(state: FormState): Dialog {
  const choices: Dialog["choices"] = rowsOf(state).flatMap(({ kind }, row) =>
    kind === "option" ? [] : [[BUTTONS[kind], { type: "press", row }]],
  );
  if (state.discarding) return { title: DISCARD_QUESTION, choices, onCancel: { type: "cancel" } };
  const pages = pagesOf(state.form, state.drafts);
  pages.forEach(({ question }, tab) =>
    choices.push([`Change ${tab + 1}: ${oneLine(question.label)}`, { type: "tab", tab }]),
  );
  const lines = pages.map(({ question, draft }) => `${excerpt(question.prompt)} → ${answerSummary(question, draft)}`);
  return { title: ["Review your answers", ...lines].join("\n"), choices, onCancel: { type: "cancel" } };
}

/** Pi's own `timeout` for a dialog would read as a cancellation, and no other surface could stop it. */
function withCountdown(ui: Dialogs, countdown: Countdown | undefined): Dialogs {
  async function ask(title: string, show: (title: string) => Promise<string | undefined>): Promise<string | undefined> {
    const expiresAt = countdown?.expiresAt();
    const reply = await show(expiresAt === undefined ? title : `${title}\n\n${describeTimeout(expiresAt, "reply")}`);
    countdown?.stop();
    return reply;
  }
  return {
    select: (title, ...rest) => ask(title, (whole) => ui.select(whole, ...rest)),
    input: (title, ...rest) => ask(title, (whole) => ui.input(whole, ...rest)),
  };
}

async function choose(ui: Dialogs, { title, choices, onCancel }: Dialog, signal: AbortSignal): Promise<Action[]> {
  const answer = await ui.select(
    title,
    choices.map(([label]) => label),
    { signal },
  );
  const next = choices.find(([label]) => label === answer)?.[1] ?? onCancel;
  return !next ? [] : "choices" in next ? choose(ui, next, signal) : [next];
}

async function type(
  ctx: ExtensionContext,
  ui: Dialogs,
  state: FormState,
  question: AskQuestion,
  field: Field,
  signal: AbortSignal,
): Promise<Action[]> {
  const subject = typeof field === "number" ? oneLine(question.options[field]?.label ?? "") : "the question";
  const title = field === "answer" ? headingOf(state, question) : `Your note on ${subject}`;
  const earlier = textOf(draftOf(state), field);
  const text: unknown = await ui.input(title, earlier && excerpt(earlier), { signal });
  if (typeof text !== "string") return [{ type: "close", confirm: false }];
  if (text.length <= MAX_ANSWER_LENGTH)
    return [
      { type: "write", text },
      { type: "close", confirm: true },
    ];
  tell(ctx, TOO_LONG, "error");
  return [{ type: "close", confirm: false }];
}

export async function showDialogs(ctx: ExtensionContext, open: OpenForm, signal: AbortSignal): Promise<void> {
  const ui = withCountdown(ctx.ui, open.countdown);
  let wantsToType = false;
  while (!open.state.outcome) {
    const { state } = open;
    const question = state.discarding ? undefined : questionOf(state);
    // An input can't be filled in, so an earlier answer is offered in the select, where it can be kept.
    const mayKeep: boolean = draftOf(state).typed && !wantsToType;
    const actions: Action[] =
      question && state.editing !== undefined && !mayKeep
        ? await type(ctx, ui, state, question, state.editing, signal)
        : await choose(ui, question ? questionDialog(state, question) : buttonDialog(state), signal);
    if (signal.aborted) return;
    open.state = actions.reduce(reduce, state);
    wantsToType = actions[0]?.type === "edit";
  }
}
