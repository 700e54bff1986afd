import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { tell } from "../commands/report.ts";
import { cut, oneLine } from "@pi-consort/session-model/text";
import { checkbox, flip, type PickerSource } from "./source.ts";
import { listedItems, type PickerItem, searchItems } from "./state.ts";

const DONE = "Done";
const SEARCH = "Search…";

/** A dialog answers with the option's text, so no two may read the same. */
function optionsOf<Item extends PickerItem>(items: readonly Item[]): Map<string, Item> {
  const options = new Map<string, Item>();
  for (const [index, item] of items.entries()) {
    const hint = item.hint ? ` (${item.hint})` : "";
    const description = item.description ? ` — ${item.description}` : "";
    const text = cut(oneLine(`${checkbox(item)}${item.label}${hint}${description}`), 160);
    options.set(options.has(text) || text === DONE || text === SEARCH ? `${text} #${index + 1}` : text, item);
  }
  return options;
}

/** The picker as a `select` dialog, which comes back after each toggle. Search is offered if it can find more. */
export async function pickInDialogs<Item extends PickerItem>(
  ctx: ExtensionContext,
  source: PickerSource<Item>,
  firstItems: readonly Item[],
): Promise<Item | undefined> {
  let query = "";
  for (let items = firstItems; ;) {
    const options = optionsOf(query ? searchItems(items, query) : listedItems(items));
    const search = items.some((item) => item.searchOnly) ? [SEARCH] : [];
    const exit = items.some((item) => item.checked !== undefined) ? [DONE] : [];
    const answer = await ctx.ui.select(oneLine(source.title), [...options.keys(), ...search, ...exit]);
    if (answer === SEARCH) {
      query = (await ctx.ui.input("Search for"))?.trim() ?? "";
      continue;
    }
    const item = answer === undefined ? undefined : options.get(answer);
    if (item?.checked === undefined) return item;
    const flipped = await flip(source, item);
    if (flipped.error) tell(ctx, flipped.error, "error");
    items = flipped.items;
  }
}
