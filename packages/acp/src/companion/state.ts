import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
  type ApprovalMode,
  APPROVALS_MODE_CHANGED_CHANNEL,
  APPROVALS_MODE_CHANNEL,
  emit,
  on,
  TERMINAL_COMMANDS_CHANNEL,
} from "@pi-consort/contracts";
import { joinText, readContent } from "@pi-consort/session-model/content";
import { messageOfEntry } from "@pi-consort/session-model/messages";
import type { CompanionState, Note } from "../link.ts";
import { makeTitle } from "../title.ts";

export type ReadState = (ctx: ExtensionContext, setMode?: ApprovalMode) => CompanionState;

const textOf = (content: unknown): string => joinText(readContent(content));

/** Tells the bridge when the state has changed, and gives the way to read it. */
export function linkState(pi: ExtensionAPI, note: (value: Note) => void): ReadState {
  let firstPrompt: string | undefined;
  const tellOfChange = (): void => note({ kind: "state-changed" });

  pi.on("session_start", (_event, { sessionManager }) => {
    const first = sessionManager.getEntries().find((entry) => messageOfEntry(entry)?.role === "user");
    firstPrompt = first && textOf(messageOfEntry(first)?.content);
  });
  pi.on("message_end", ({ message }) => {
    if (message.role !== "user" || firstPrompt !== undefined) return;
    firstPrompt = textOf(message.content);
    tellOfChange();
  });
  pi.on("session_info_changed", tellOfChange);
  on(pi.events, APPROVALS_MODE_CHANGED_CHANNEL, tellOfChange);

  return (ctx, setMode) => {
    const state: CompanionState = {
      terminalOnly: [],
      chosenModels: ctx.scopedModels.map(({ model }) => `${model.provider}/${model.id}`),
      title: makeTitle(pi.getSessionName(), firstPrompt),
    };
    emit(pi.events, TERMINAL_COMMANDS_CHANNEL, { add: (name) => void state.terminalOnly.push(name) });
    emit(pi.events, APPROVALS_MODE_CHANNEL, { set: setMode, provide: (given) => void (state.approvals = given) });
    return state;
  };
}
