// What lies before a tab's window, as far as the tab must not miss it.
import { isRecord } from "@pi-consort/session-model/record";
import { cut } from "@pi-consort/session-model/text";
import { isStep } from "@pi-consort/call-wording/transcript";
import { isFailure } from "../protocol/run-totals.ts";
import type { Earlier, Item } from "../protocol/transcript.ts";

const MAX_FAILURES = 20;
const MAX_CHARACTERS = 4000;
const MAX_ARGUMENTS = 10;

export function findRunStart(items: readonly Item[], from: number): number {
  let start = from;
  while (start > 0 && isStep(items[start - 1] ?? { type: "" })) start--;
  return start;
}

function shortenValue(value: unknown): unknown {
  const text = typeof value === "string" ? value : JSON.stringify(value ?? null);
  return text.length > MAX_CHARACTERS ? cut(text, MAX_CHARACTERS) : value;
}

/** The whole item comes with "Show earlier". */
function shorten(item: Item): Item {
  if (item.type !== "call") {
    const { text } = item;
    const half = MAX_CHARACTERS / 2;
    return text.length > MAX_CHARACTERS ? { ...item, text: `${cut(text, half)}\n${text.slice(-half)}` } : item;
  }
  if (!isRecord(item.args)) return { ...item, args: shortenValue(item.args) };
  const entries = Object.entries(item.args).slice(0, MAX_ARGUMENTS);
  return { ...item, args: Object.fromEntries(entries.map(([name, value]) => [name, shortenValue(value)])) };
}

/** Undefined for a window that starts with a turn. */
export function findEarlier(items: readonly Item[], from: number): Earlier | undefined {
  if (from === 0 || items[from]?.type === "user") return undefined;
  const failures: Earlier["failures"] = [];
  for (let index = from - 1, item; (item = items[index]) && item.type !== "user"; index--)
    if (isFailure(item)) failures.push([index, item]);
  const first = failures.slice(-MAX_FAILURES).reverse();
  return {
    runStart: findRunStart(items, from),
    failures: first.map(([index, item]) => [index, shorten(item)]),
    failed: failures.length,
  };
}
