import { type ListSessionsResponse, RequestError } from "@agentclientprotocol/sdk";
import type { StoredSession } from "./link.ts";

const PAGE_SIZE = 50;

/** A cursor names the last session of its page, so that a new or deleted session shifts nothing. */
const cursorOf = ({ updatedAt, sessionId }: StoredSession): string => `${updatedAt} ${sessionId}`;

/** The newest first. */
export function pageSessions(all: readonly StoredSession[], cursor: string | undefined): ListSessionsResponse {
  if (cursor !== undefined && !/^\d{4}-\S+Z \S+$/.test(cursor))
    throw RequestError.invalidParams(undefined, "the cursor is not one that session/list gave");
  const rest = all
    .filter((session) => cursor === undefined || cursorOf(session) < cursor)
    .sort((a, b) => (cursorOf(a) < cursorOf(b) ? 1 : -1));
  const page = rest.slice(0, PAGE_SIZE);
  const last = rest.length > PAGE_SIZE ? page.at(-1) : undefined;
  return {
    sessions: page.map(({ sessionId, cwd, title, updatedAt }) => ({ sessionId, cwd, title, updatedAt })),
    ...(last && { nextCursor: cursorOf(last) }),
  };
}

/** Its tools would work in another folder than the editor shows, so it is not opened from here. */
export function belongsElsewhere({ sessionId, cwd }: StoredSession): RequestError {
  const { code, data } = RequestError.sessionNotFound(sessionId);
  return new RequestError(code, `Session not found in this project. It belongs to ${cwd}, so open that folder.`, data);
}
