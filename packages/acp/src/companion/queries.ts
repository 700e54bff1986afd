import { dirname, join } from "node:path";
import { type ExtensionAPI, type ExtensionContext, getAgentDir, SessionManager } from "@earendil-works/pi-coding-agent";
import { emit, TERMINAL_COMMANDS_CHANNEL } from "@pi-consort/contracts";
import { shortLine } from "@pi-consort/kit/text";
import { messageOfEntry } from "@pi-consort/session-model/messages";
import { promptAsTyped } from "@pi-consort/session-model/pi-workarounds/skill-markup";
import type { Note, Query, StoredSession } from "../link.ts";
import { callsIn, type Titles } from "./calls.ts";

interface Companion {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  titles: Titles;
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
    .map(({ id, cwd, name, firstMessage, modified }) => ({
      sessionId: id,
      cwd,
      title: shortLine(name ?? promptAsTyped(firstMessage), 100),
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

export async function answerQuery(query: Query, companion: Companion): Promise<void> {
  const { pi, ctx, note } = companion;
  if (query.ask === "history") return tellHistory(companion);
  if (query.ask === "sessions") return note({ kind: "sessions", sessions: await storedSessions(ctx, query.cwd) });
  const names: string[] = [];
  emit(pi.events, TERMINAL_COMMANDS_CHANNEL, { add: (name) => void names.push(name) });
  note({ kind: "terminal-commands", names });
}
