import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { askUser, type ChoicePrompt, onPromptMessage, PI_SURFACE, type PromptView } from "@pi-consort/contracts/prompt";
import { cut, messageOf, oneLine } from "@pi-consort/session-model/text";
import { type Report, report } from "../commands/report.ts";
import { createOverlay, Picker, type PickerHeading } from "./component.ts";
import { listedItems, type PickerItem, searchItems } from "./state.ts";

export { listedItems } from "./state.ts";
export { Picker, type PickerItem };

/** What a picker shows and does, on every surface. */
export interface PickerSource<Item extends PickerItem> extends PickerHeading {
  /** The most items that a surface beside the terminal lists at once. A search finds the rest. Default: all. */
  maxListed?: number;
  /** Closes the picker, for a list that goes stale. */
  signal?: AbortSignal;
  /** Called at the start, and again after each toggle. */
  load(): readonly Item[] | Promise<readonly Item[]>;
  /** Flips a toggle. What it throws is shown, and the picker stays open. */
  toggle(item: Item): void | Promise<void>;
  /** The command's answer where nobody can be asked, as in print mode. */
  list(items: readonly Item[]): Report;
}

const SEARCH = { value: "search", label: "Search…", input: { label: "Search for", exact: true } };
const DONE = { value: "done", label: "Done" };
const MAX_TEXT_LENGTH = 100;

const shorten = (text = ""): string | undefined => cut(oneLine(text), MAX_TEXT_LENGTH) || undefined;

/** An option's value is its index in `listed`. Search is offered if it can find more, and Done if a choice may not close it. */
function buildPrompt(
  heading: PickerHeading & { maxListed?: number },
  items: readonly PickerItem[],
  listed: PickerItem[],
): ChoicePrompt {
  const options = listed.map(({ label, description, group, hint, checked }, index) => ({
    value: String(index),
    label: shorten(label) ?? "(no name)",
    description: shorten(description),
    group: shorten(group),
    hint: shorten(hint),
    checked,
  }));
  const canSearch = items.length > (heading.maxListed ?? Infinity) || items.some(({ searchOnly }) => searchOnly);
  const needsDone = listed.length === 0 || items.some(({ checked }) => checked !== undefined);
  return {
    kind: "choice",
    requested: true,
    title: shorten(heading.title) ?? "Choose",
    message: [heading.warning, heading.summary?.()].filter(Boolean).join("\n") || undefined,
    options: [...options, ...(canSearch ? [SEARCH] : []), ...(needsDone ? [DONE] : [])],
  };
}

/**
 * Shows a list with headings and toggles on every surface, as a `choice` prompt that is asked anew after each toggle.
 * Resolves with the item chosen. Any other prompt closes it, so that an approval never waits behind a forgotten menu.
 */
export async function pick<Item extends PickerItem>(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  source: PickerSource<Item>,
): Promise<Item | undefined> {
  let items = await source.load();
  let { warning } = source;
  let query = "";
  let isAsking = false;
  const closing = new AbortController();
  const stopListening = onPromptMessage(pi, ({ type }) => {
    // Not at once, since the other asker has yet to listen for the close.
    if (type === "queue" && !isAsking) queueMicrotask(() => closing.abort());
  });
  const closed = source.signal ? AbortSignal.any([closing.signal, source.signal]) : closing.signal;
  const overlay = ctx.mode === "tui" ? createOverlay(ctx, source, items, closed) : undefined;
  try {
    for (;;) {
      const listed = (query ? searchItems(items, query) : listedItems(items))
        .filter((item) => !item.terminalOnly)
        .slice(0, source.maxListed);
      let chosen: Item | undefined;
      const show = async (
        signal: AbortSignal,
        view: PromptView<ChoicePrompt>,
      ): Promise<{ value: string } | { cancelled: true }> => {
        chosen = await overlay?.next(signal, view.prompt.requested === true);
        const index = listed.findIndex((item) => item === chosen);
        return index < 0 ? { cancelled: true } : { value: String(index) };
      };
      const prompt = buildPrompt({ ...source, warning }, items, listed);
      isAsking = true;
      const asked = askUser(pi, ctx, prompt, { signal: closed, show: overlay && show });
      isAsking = false;
      const outcome = await asked;
      if (outcome.status === "failed") throw outcome.error;
      if (outcome.status === "no_ui") report(pi, ctx, source.list(items));
      if (!("surface" in outcome)) return undefined;

      const answer = outcome.status === "answered" ? outcome.answer : undefined;
      warning = undefined;
      if (answer?.value === SEARCH.value) {
        query = answer.text?.trim() ?? "";
        continue;
      }
      // The terminal also has the items that the prompt leaves out.
      const item = overlay && outcome.surface === PI_SURFACE ? chosen : listed[Number(answer?.value)];
      if (item?.checked === undefined) return item;
      try {
        await source.toggle(item);
      } catch (error) {
        warning = messageOf(error);
      }
      items = await source.load();
      overlay?.update(items, warning);
    }
  } finally {
    stopListening();
    closing.abort();
  }
}
