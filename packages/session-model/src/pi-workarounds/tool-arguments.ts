// Pi repairs the arguments of `edit` and `write` before it runs them, but stores them as the model sent them.
import { isRecord } from "../record.ts";

export interface Replacement {
  oldText: string;
  newText: string;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The other spellings are those of the `edit` tools that extensions put in place of Pi's. */
function readReplacement(edit: Record<string, unknown>): Replacement[] {
  const oldText = edit.oldText ?? edit.oldString ?? edit.old_string;
  const newText = edit.newText ?? edit.newString ?? edit.new_string;
  return typeof oldText === "string" ? [{ oldText, newText: typeof newText === "string" ? newText : "" }] : [];
}

/** `edits` may be a list, one edit or the JSON of either, and one more edit may stand beside it. */
export function readReplacements(args: Record<string, unknown>): Replacement[] {
  const edits = typeof args.edits === "string" ? parseJson(args.edits) : args.edits;
  return [edits, args].flat().filter(isRecord).flatMap(readReplacement);
}

/** Pi takes a number or a boolean as its text. */
export function readWriteContent({ content }: Record<string, unknown>): string | undefined {
  return typeof content === "string" || typeof content === "number" || typeof content === "boolean"
    ? String(content)
    : undefined;
}
