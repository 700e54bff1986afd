import { dirname, join } from "node:path";
import { type ExtensionAPI, type ExtensionContext, getAgentDir, SessionManager } from "@earendil-works/pi-coding-agent";
import { messageOfEntry } from "@pi-consort/session-model/messages";
import type { Note, Query, StoredSession } from "../link.ts";
import { makeTitle } from "../title.ts";
import { callsIn, type Titles } from "./calls.ts";
import type { ReadState } from "./state.ts";

const CONTEXT_MESSAGE_TYPE = "pi-consort-editor-context";

interface Companion {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  titles: Titles;
  readState: ReadState;
  note: (value: Note) => void;
}

async function storedSessions(ctx: ExtensionContext, cwd: string | undefined): Promise<StoredSession[]> {
  const folder = ctx.sessionManager.getSessionDir();
  const isOneOfMany = dirname(folder) === join(getAgentDir(), "sessions");
  const found = await (cwd
    ? SessionManager.list(cwd, folder)
    : SessionManager.listAll(isOneOfMany ? undefined : folder));
  return found
    .filter((session) => session.cwd)
    .map(({ id, cwd, name, firstMessage, modified, path }) => ({
      sessionId: id,
      cwd,
      title: makeTitle(name, firstMessage) ?? "Untitled",
      path,
      updatedAt: modified.toISOString(),
    }));
}

async function tellHistory({ ctx, titles, note }: Companion): Promise<void> {
  await titles.refresh();
  for (const entry of ctx.sessionManager.getBranch()) {
    titles.send(callsIn(messageOfEntry(entry)), ctx.cwd);
    note({ kind: "history", entry });
  }
}

export async function answerQuery(query: Exclude<Query, { ask: "answering" }>, companion: Companion): Promise<void> {
  const { pi, ctx, note } = companion;
  if (query.ask === "history") return tellHistory(companion);
  if (query.ask === "sessions") return note({ kind: "sessions", sessions: await storedSessions(ctx, query.cwd) });
  if (query.ask === "state") return note({ kind: "state", state: companion.readState(ctx, query.setMode) });
  pi.sendMessage({ customType: CONTEXT_MESSAGE_TYPE, content: query.text, display: false }, { triggerTurn: false });
}
