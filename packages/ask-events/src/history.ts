import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { AskForm } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { type Draft, readInputs, toInputs } from "./draft.ts";
import { repair } from "./repair.ts";
import { TOOL_NAME } from "./session.ts";

const FORM_ENTRY = "pi-consort-ask-form";

/** Where a form first came from. */
export type Origin = "tool" | "answer";

export interface PastForm {
  form: AskForm;
  drafts: Draft[];
}

export function recordForm(pi: ExtensionAPI, origin: Origin, form: AskForm, drafts: readonly Draft[]): void {
  pi.appendEntry(FORM_ENTRY, { origin, form, answers: toInputs(form, drafts) });
}

function pastForm(args: unknown, answers: unknown): PastForm | undefined {
  const { form } = repair(args);
  return form && { form, drafts: readInputs(form, answers) };
}

/** The branch's last form. A call with no entry of ours, as from print mode or pi-ask, is read from the transcript. */
export function findLastForm(branch: readonly SessionEntry[], origin: Origin): PastForm | undefined {
  const details = new Map<string, unknown>();
  for (const entry of branch.toReversed()) {
    let found: PastForm | undefined;
    if (entry.type === "custom" && entry.customType === FORM_ENTRY && isRecord(entry.data)) {
      if (entry.data.origin === origin) found = pastForm(entry.data.form, entry.data.answers);
    } else if (entry.type === "message" && origin === "tool") {
      const { message } = entry;
      if (message.role === "toolResult") details.set(message.toolCallId, message.details);
      for (const block of message.role === "assistant" ? message.content.toReversed() : []) {
        if (block.type !== "toolCall" || block.name !== TOOL_NAME) continue;
        const result = details.get(block.id);
        found ??= pastForm(block.arguments, isRecord(result) ? result.answers : {});
      }
    }
    if (found) return found;
  }
  return undefined;
}
