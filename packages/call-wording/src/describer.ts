import { isRecord } from "@pi-consort/session-model/record";
import { oneLine, shortLine } from "@pi-consort/session-model/text";
import { copyArgs } from "./args.ts";
import type { Args, Description, Kind, ToolCallSpec } from "./types.ts";

export const LIMITS = { label: 80, subject: 160, kind: 60 };

/** Arguments with more values than this are described once, not copied for every frame. */
const WORTH_REMEMBERING = 200;

export type SpecFunction = "label" | "subject" | "summary";

/** What one `toolCall` gives. Undefined means the default. */
export interface Describer {
  line(args: Args): Description | undefined;
  kind(args: Args): Kind | undefined;
}

/** Throws at once for a spec that could never work. */
export function checkSpec(spec: Record<string, unknown>): void {
  const expect = (field: string, type: string, optional: boolean): void => {
    if (typeof spec[field] === type || (optional && spec[field] === undefined)) return;
    throw new Error(`pocket.toolCall: ${field} must be ${type === "string" ? "text" : "a function"}.`);
  };
  expect("label", "function", false);
  for (const field of ["subject", "summary"]) expect(field, "function", true);
  for (const field of ["icon", "iconPath"]) expect(field, "string", true);
}

const iconsOf = ({ icon, iconPath }: ToolCallSpec): Partial<Description> => ({
  ...(icon !== undefined && { icon: shortLine(icon, LIMITS.label) }),
  ...(iconPath !== undefined && { iconPath }),
});

function asText(value: unknown, limit: number): string {
  if (typeof value !== "string")
    throw new TypeError(`it must give text, not ${value instanceof Promise ? "a promise" : typeof value}`);
  return shortLine(value, limit);
}

function asLabel(value: unknown): string {
  const label = asText(value, LIMITS.label);
  if (label === "") throw new TypeError("it must not give blank text");
  return label;
}

function asKind(value: unknown): Kind {
  const { verb, noun, by } = isRecord(value) ? value : {};
  const word = (field: string, text: unknown): string => {
    if (typeof text === "string" && text.length <= LIMITS.kind && oneLine(text) !== "") return text;
    throw new TypeError(`its ${field} must be text of 1 to ${LIMITS.kind} characters`);
  };
  return {
    verb: oneLine(word("verb", verb)),
    noun: noun === undefined ? undefined : oneLine(word("noun", noun)),
    by: by === undefined ? undefined : word("by", by),
  };
}

/** A module's functions, each given its own copy of the arguments, and none of them trusted. */
export function guardedDescriber(
  spec: ToolCallSpec,
  onFailure: (name: SpecFunction, error: unknown) => void,
): Describer {
  function guard<Value>(name: SpecFunction, check: (value: unknown) => Value): (args: Args) => Value | undefined {
    const remembered = new WeakMap<Args, Value | undefined>();
    return (args) => {
      if (remembered.has(args)) return remembered.get(args);
      let size = 0;
      let value: Value | undefined;
      try {
        const given: unknown = spec[name]?.(copyArgs(args, () => size++));
        // Nobody awaits it, and in Node a rejection left alone ends the process.
        if (given instanceof Promise) given.catch(() => undefined);
        value = check(given);
      } catch (error) {
        onFailure(name, error);
      }
      if (size > WORTH_REMEMBERING) remembered.set(args, value);
      return value;
    };
  }
  const labelOf = guard("label", asLabel);
  const subjectOf = spec.subject ? guard("subject", (value) => asText(value, LIMITS.subject)) : () => "";
  return {
    line(args) {
      const [label, subject] = [labelOf(args), subjectOf(args)];
      return label === undefined || subject === undefined ? undefined : { label, subject, ...iconsOf(spec) };
    },
    kind: spec.summary ? guard("summary", asKind) : () => undefined,
  };
}
