import { isRecord } from "@pi-consort/session-model/record";
import { messageOf, oneLine } from "@pi-consort/session-model/text";
import { BASELINE_ENTRY, MODE_ENTRY } from "../store/entry-types.ts";
import type { ToolsetSpec } from "../types.ts";

const isName = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";

/** Throws a `TypeError` that names the wrong field, since an extension in plain JavaScript has no compiler to do so. */
export function checkSpec(spec: unknown): void {
  if (!isRecord(spec) || !isName(spec.id)) throw new TypeError("A toolset needs an id: text that is not empty.");
  const expect = (holds: boolean, field: string, expected: string): void => {
    if (!holds) throw new TypeError(`Toolset "${String(spec.id)}": ${field} must be ${expected}.`);
  };
  const { names } = spec;
  const requires = spec.requires ?? [];
  expect(isName(spec.persistKey), "persistKey", "text that is not empty");
  expect((names instanceof Set || Array.isArray(names)) && [...names].every(isName), "names", "a Set of tool names");
  expect(
    spec.persistKey !== MODE_ENTRY && spec.persistKey !== BASELINE_ENTRY,
    "persistKey",
    "none of the library's own",
  );
  for (const field of ["label", "description"]) expect(typeof (spec[field] ?? "") === "string", field, "text");
  expect(Array.isArray(requires) && requires.every(isName), "requires", "a list of toolset ids");
  expect(typeof (spec.defaultEnabled ?? true) === "boolean", "defaultEnabled", "true or false");
  expect((spec.unavailable ?? null) === null || typeof spec.unavailable === "function", "unavailable", "a function");
}

/** Why the toolset can't be on right now. An `unavailable()` that throws counts as a reason. */
export function unavailableReason(spec: ToolsetSpec): string | undefined {
  try {
    const reason: unknown = spec.unavailable?.();
    if (!reason) return undefined;
    return typeof reason === "string" ? oneLine(reason) : "Its unavailable() must return text or undefined.";
  } catch (error) {
    return `Its unavailable() failed: ${oneLine(messageOf(error))}`;
  }
}
