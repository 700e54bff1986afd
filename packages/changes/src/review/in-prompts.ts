// `/changes` as a chain of prompts, for every surface but the terminal.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { FileChange, LineComment, PromptPreview } from "@pi-consort/contracts";
import {
  countChanges,
  countHunks,
  describeMissingLines,
  linesToShow,
  numberWidthOf,
  type PatchLine,
  readPatch,
  writePatch,
} from "@pi-consort/session-model/changes/patch";
import { describeDuring } from "@pi-consort/session-model/changes/changed-files";
import { describeTurnNotes } from "@pi-consort/session-model/changes/of-turn";
import { count, cut, messageOf, shortLine } from "@pi-consort/session-model/text";
import type { ChoicePrompt, Prompt, PromptAnswer } from "@pi-consort/contracts/prompt";
import { ask } from "@pi-consort/kit/prompts/ask";
import { isCommentOn, withComment } from "./comments.ts";
import type { Review } from "./review.ts";
import { drawable, fileName, fileSummary, lineName, lineText, totals, turnTitle } from "./wording.ts";

type Heading = Pick<ChoicePrompt, "title" | "message" | "preview">;

interface Choice<Value> {
  label: string;
  description?: string;
  value: Value;
}

/** The caller keeps it, so that coming back to a list finds the same page. */
interface Paging {
  page: number;
}

const CHOICES_PER_PAGE = 15;

function pageChoices(page: number, pages: number): Choice<number>[] {
  const description = `this is page ${page + 1} of ${pages}`;
  return [
    ...(page < pages - 1 ? [{ label: "Next page", description, value: page + 1 }] : []),
    ...(page > 0 ? [{ label: "Previous page", description, value: page - 1 }] : []),
  ];
}

/** Prompts that follow each other. Each gives undefined for "go back", and once the chain is over, nothing more is asked. */
class PromptChain {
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

interface Visit {
  chain: PromptChain;
  review: Review;
  turn: string | undefined;
  comments: LineComment[];
}

/** A page of the diff, a line whose comment is to go, or something to do. */
type FileChoice = number | PatchLine | "comment" | "revertHunk" | "revertFile" | "send" | "back";
type ListChoice = FileChange | "turn" | "send" | "discard" | "close";

const EXCERPT_LENGTH = 60;
const LINES_PER_PREVIEW = 200;
const MAX_LINE_LENGTH = 1000;

function commentOn({ comments }: Visit, { path }: FileChange, line: PatchLine): string | undefined {
  return comments.find((comment) => isCommentOn(comment, path, line))?.comment;
}

function setComment({ comments }: Visit, { path }: FileChange, line: PatchLine, text: string): void {
  comments.splice(0, Infinity, ...withComment(comments, path, line, text));
}

/** Previews the lines that `isShown` picks. Its text lists them by number, since that is how a comment finds its line. */
function previewLines(
  visit: Visit,
  file: FileChange,
  isShown: (line: PatchLine, index: number) => boolean,
): PromptPreview | undefined {
  const picked = [...linesToShow(file)].filter(isShown);
  if (picked.length === 0) return undefined;
  const lines = picked.slice(0, LINES_PER_PREVIEW);
  const numberWidth = numberWidthOf(lines);
  const rows = lines.flatMap((line, index) => {
    const comment = commentOn(visit, file, line);
    return [
      ...(line.hunk === lines[index - 1]?.hunk ? [] : [`@@ Hunk ${line.hunk + 1} @@`]),
      `${line.sign}${String(line.number).padEnd(numberWidth)} ${cut(lineText(line), MAX_LINE_LENGTH)}`,
      ...(comment === undefined ? [] : [`${" ".repeat(numberWidth + 2)}┃ ${drawable(comment)}`]),
    ];
  });
  if (picked.length > lines.length) rows.push(` … and ${count(picked.length - lines.length, "more line")}`);
  const patch = writePatch([...readPatch(file.patch)].filter(isShown));
  return { format: "text", text: rows.join("\n"), files: [{ ...file, patch, ...countChanges(patch) }] };
}

function sendChoices({ comments }: Visit): Choice<"send">[] {
  return comments.length > 0 ? [{ label: `Send ${count(comments.length, "comment")}`, value: "send" }] : [];
}

function send({ chain, review, comments }: Visit): void {
  review.sendComments([...comments]);
  comments.length = 0;
  chain.isOver = true;
}

/** `12` and `+12` are lines of the new file, and `-12` is a removed one. */
function findLine(lines: PatchLine[], typed: string): PatchLine | undefined {
  const [, sign, digits] = /^([+-]?)\s*(\d+)$/.exec(typed) ?? [];
  return lines.find((line) => line.number === Number(digits) && (line.sign === "-") === (sign === "-"));
}

async function askComment(visit: Visit, file: FileChange, lines: PatchLine[]): Promise<void> {
  const question = "Which line? Give its number, with a minus for a removed line, such as -12.";
  for (let problem = ""; ;) {
    const typed = await visit.chain.type("Line", problem + question);
    if (typed === undefined) return;
    const line = findLine(lines, typed);
    problem = line ? "" : "The diff has no such line. ";
    if (!line) continue;
    const prompt = `Your comment on ${lineName(line)}: ${shortLine(lineText(line), EXCERPT_LENGTH)}`;
    const text = await visit.chain.type("Comment", prompt, commentOn(visit, file, line));
    if (text !== undefined) return setComment(visit, file, line, text);
  }
}

/** False if the user went back. */
async function askRevert(visit: Visit, file: FileChange, hunk?: number): Promise<boolean> {
  const { chain, review, turn } = visit;
  const title = `Revert ${hunk === undefined ? "" : `hunk ${hunk + 1} of `}${drawable(file.path)}?`;
  const preview = previewLines(visit, file, (line) => line.hunk === hunk);
  const message = `${file.during === undefined ? "" : `It ${describeDuring(file.during)}, so it may be your own work. `}/redo brings it back.`;
  if (!(await chain.confirm({ title, message, preview }, "Revert"))) return false;
  chain.notice = await review.revert(turn, file, hunk).then(({ text }) => text, messageOf);
  return true;
}

async function askRevertHunk(visit: Visit, file: FileChange, lines: PatchLine[]): Promise<boolean> {
  if (countHunks(lines) === 1) return askRevert(visit, file, 0);
  const choices = lines
    .filter(({ sign }) => sign !== " ")
    .filter(({ hunk }, index, changed) => hunk !== changed[index - 1]?.hunk)
    .map((line): Choice<number> => {
      const description = `${line.sign}${line.number} ${shortLine(lineText(line), EXCERPT_LENGTH)}`;
      return { label: `Hunk ${line.hunk + 1}`, description, value: line.hunk };
    });
  for (const paging = { page: 0 }; ;) {
    const hunk = await visit.chain.chooseFromPages({ title: "Revert which hunk?" }, choices, [], paging);
    if (hunk === undefined) return false;
    if (await askRevert(visit, file, hunk)) return true;
  }
}

/** True after a revert, when the files have to be loaded again. */
async function showFile(visit: Visit, file: FileChange): Promise<boolean> {
  const lines = [...linesToShow(file)];
  const pages = Math.ceil(lines.length / LINES_PER_PREVIEW);
  const message = [fileSummary(file), describeMissingLines(file)].filter(Boolean).join("\n");
  const lineChoices: Choice<FileChoice>[] = [
    { label: "Comment on a line", value: "comment" },
    { label: "Revert a hunk", value: "revertHunk" },
  ];
  for (let page = 0; ;) {
    const isOnPage = (_line: PatchLine, index: number): boolean => Math.floor(index / LINES_PER_PREVIEW) === page;
    const preview = previewLines(visit, file, isOnPage);
    const removals = lines.filter(isOnPage).flatMap((line): Choice<FileChoice>[] => {
      const comment = commentOn(visit, file, line);
      if (comment === undefined) return [];
      return [
        {
          label: `Remove the comment on ${lineName(line)}`,
          description: shortLine(comment, EXCERPT_LENGTH),
          value: line,
        },
      ];
    });
    const choice = await visit.chain.choose<FileChoice>({ title: `Changes to ${fileName(file)}`, message, preview }, [
      ...pageChoices(page, pages),
      ...(lines.length > 0 ? lineChoices : []),
      { label: "Revert the file", value: "revertFile" },
      ...removals,
      ...sendChoices(visit),
      { label: "Back to the files", value: "back" },
    ]);
    if (choice === undefined || choice === "back") return false;
    if (typeof choice === "number") page = choice;
    else if (typeof choice === "object") setComment(visit, file, choice, "");
    else if (choice === "comment") await askComment(visit, file, lines);
    else if (choice === "send") send(visit);
    else if (await (choice === "revertHunk" ? askRevertHunk(visit, file, lines) : askRevert(visit, file))) return true;
  }
}

/** False if the user went back. */
async function askTurn(visit: Visit): Promise<boolean> {
  const turns = visit.review.turns();
  const ids = [undefined, ...turns.map(({ id }) => id).reverse()];
  const choices = ids.map((turn) => ({ label: turnTitle(turns, turn), value: { turn } }));
  const chosen = await visit.chain.chooseFromPages({ title: "Show which changes?" }, choices);
  if (chosen) visit.turn = chosen.turn;
  return chosen !== undefined;
}

/** Loads the files and lists them, until they are out of date or the user leaves. */
async function showFiles(visit: Visit, paging: Paging): Promise<void> {
  const { chain, review, turn, comments } = visit;
  const { files, message } = await review.files(turn).then(
    (loaded) => ({ files: loaded, message: [totals(loaded), ...describeTurnNotes(review.turns(), turn)].join("\n") }),
    (error: unknown) => ({ files: [], message: messageOf(error) }),
  );
  const heading = { title: turnTitle(review.turns(), turn), message };
  const choices = files.map((file) => ({
    label: quoteIfBlank(fileName(file)),
    description: fileSummary(file),
    value: file,
  }));
  while (!chain.isOver) {
    const fixed: Choice<ListChoice>[] = [
      { label: "Another turn, or the whole session", value: "turn" },
      ...sendChoices(visit),
      ...(comments.length > 0 ? [{ label: "Discard the comments", value: "discard" as const }] : []),
      { label: "Close", value: "close" },
    ];
    const choice = await chain.chooseFromPages<ListChoice>(heading, choices, fixed, paging);
    if (choice === undefined || choice === "close") chain.isOver = true;
    else if (choice === "send") send(visit);
    else if (choice === "discard") {
      if (await chain.confirm({ title: `Discard ${count(comments.length, "comment")}?` }, "Discard"))
        comments.length = 0;
    } else if (await (choice === "turn" ? askTurn(visit) : showFile(visit, choice))) {
      if (choice === "turn") paging.page = 0;
      return;
    }
  }
}

/** A file can be named with spaces alone, which a prompt refuses as a label. */
function quoteIfBlank(name: string): string {
  return name.trim() === "" ? `"${name}"` : name;
}

/** `comments` are the unsent ones: changed in place, and emptied once sent. */
export async function reviewInPrompts(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  review: Review,
  turn: string | undefined,
  comments: LineComment[],
): Promise<void> {
  const visit = { chain: new PromptChain(pi, ctx), review, turn, comments };
  const paging = { page: 0 };
  while (!visit.chain.isOver) await showFiles(visit, paging);
}
