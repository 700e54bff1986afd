import { isRecord } from "@pi-consort/session-model/record";
import { shortLine } from "@pi-consort/session-model/text";
import type { Args } from "./types.ts";

const DEFAULT_SUBJECT_LIMIT = 100;

/** A deep copy that shares its strings, which can't be changed anyway. `onValue` hears of each value copied. */
export function copyArgs(args: Args, onValue: () => void): Args {
  const copy = (value: unknown): unknown => {
    onValue();
    if (Array.isArray(value)) return value.map(copy);
    return isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copy(inner)]))
      : value;
  };
  return copy(args) as Args;
}

const MANY_KEYS = 1000;
const firstKeys = new WeakMap<object, string[]>();

/** Listing an object's keys takes as long as it has keys, however few are wanted. */
function keysOf(value: object): string[] {
  const keys = firstKeys.get(value) ?? Object.keys(value);
  if (keys.length > MANY_KEYS) firstKeys.set(value, keys.slice(0, MANY_KEYS));
  return keys;
}

/** The start of the arguments as compact JSON. It reads only as much as it shows. */
export function argsPreview(args: unknown): string {
  const enough = DEFAULT_SUBJECT_LIMIT * 8;
  let json = "";
  function write(value: unknown): void {
    if (typeof value !== "object" || value === null) {
      const scalar =
        typeof value === "string" ? value.slice(0, enough) : typeof value === "bigint" ? Number(value) : value;
      json += (JSON.stringify(scalar) as string | undefined) ?? "null";
      return;
    }
    const isList = Array.isArray(value);
    const entries: Iterable<[unknown, unknown]> = isList
      ? value.entries()
      : keysOf(value)
          .slice(0, enough)
          .map((key) => [key, (value as Args)[key]]);
    let separator = "";
    json += isList ? "[" : "{";
    for (const [key, inner] of entries) {
      if (json.length > enough) break;
      if (inner === undefined && !isList) continue;
      json += separator + (isList ? "" : `${JSON.stringify(String(key).slice(0, enough))}:`);
      separator = ",";
      write(inner);
    }
    json += isList ? "]" : "}";
  }
  write(args ?? {});
  return shortLine(json, DEFAULT_SUBJECT_LIMIT);
}
