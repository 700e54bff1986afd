// The sessions on the disk. A short-lived Pi does the work, since it knows where the user's settings put them.
import { randomUUID } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type ListSessionsResponse, RequestError } from "@agentclientprotocol/sdk";
import { shortLine } from "@pi-consort/session-model/text";
import { piError } from "./errors.ts";
import type { Note, StoredSession, StoreQuery } from "./link.ts";
import type { Launch, PiProcess } from "./pi/process.ts";

/** Starts a Pi that has no thread. */
export type StartPi = (launch: Pick<Launch, "cwd" | "args" | "onEvent">) => PiProcess;

/** A Pi that answers queries, one at a time. */
interface Reader {
  pi: PiProcess;
  notes: Note[];
  lastQuery: Promise<unknown>;
}

/** An editor's requests come in bursts, such as a list's pages and then a load. They share a Pi. */
const IDLE_MS = 5000;
const PAGE_SIZE = 50;

export const isFolder = (path: string): boolean =>
  isAbsolute(path) && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/** A cursor names the last session of its page, so that a new or deleted session shifts nothing. */
const cursorOf = ({ updatedAt, sessionId }: StoredSession): string => `${updatedAt} ${sessionId}`;

/** Its tools would work in another folder than the editor shows, so it is not opened from here. */
function belongsElsewhere({ sessionId, cwd }: StoredSession): RequestError {
  const { code, data } = RequestError.sessionNotFound(sessionId);
  return new RequestError(code, `Session not found in this project. It belongs to ${cwd}, so open that folder.`, data);
}

function nameCopy(title: string, others: StoredSession[]): string {
  const original = shortLine(title.replace(/ \(copy( \d+)?\)$/, ""), 85);
  for (let number = 1; ; number++) {
    const name = `${original} (copy${number === 1 ? "" : ` ${number}`})`;
    if (!others.some((other) => other.title === name)) return name;
  }
}

export class SessionStore {
  private readonly startPi: StartPi;
  /** By working folder. */
  private readonly readers = new Map<string, Reader>();

  constructor(startPi: StartPi) {
    this.startPi = startPi;
  }

  /** The newest first. A thread with neither a message nor a name is left out. */
  async listPage(cwd: string | undefined, cursor: string | undefined): Promise<ListSessionsResponse> {
    if (cursor !== undefined && !/^\d{4}-\S+Z \S+$/.test(cursor))
      throw RequestError.invalidParams(undefined, "the cursor is not one that session/list gave");
    // After a crash, a session may still have the file from when it was empty.
    const unique = new Map((await this.list(cwd)).toReversed().map((session) => [session.sessionId, session]));
    const rest = [...unique.values()]
      .filter((session) => session.title !== undefined && (cursor === undefined || cursorOf(session) < cursor))
      .sort((a, b) => (cursorOf(a) < cursorOf(b) ? 1 : -1));
    const page = rest.slice(0, PAGE_SIZE);
    const last = rest.length > PAGE_SIZE ? page.at(-1) : undefined;
    return {
      sessions: page.map(({ sessionId, cwd, title, updatedAt }) => ({ sessionId, cwd, title, updatedAt })),
      ...(last && { nextCursor: cursorOf(last) }),
    };
  }

  /** Throws unless the project has that session. Pi would make a new one for an id that it doesn't know. */
  async check(sessionId: string, cwd: string): Promise<void> {
    if (!(await this.findIn(cwd, sessionId))) throw belongsElsewhere(await this.find(sessionId));
  }

  /** One that is already gone is no error. */
  async delete(sessionId: string, cwd: string | undefined): Promise<void> {
    for (const stored of await this.list(cwd)) if (stored.sessionId === sessionId) rmSync(stored.path, { force: true });
  }

  async rename(sessionId: string, name: string): Promise<void> {
    await this.ask({ ask: "rename", session: await this.find(sessionId), name }, undefined);
  }

  /** Makes a copy that belongs to the project `cwd`. Its title tells it from the original and from other copies. */
  async copy(sessionId: string, cwd: string): Promise<{ copyId: string; name: string | undefined }> {
    const others = await this.list(cwd);
    const session = others.find((stored) => stored.sessionId === sessionId) ?? (await this.find(sessionId));
    const copy = { copyId: randomUUID(), name: session.title && nameCopy(session.title, others) };
    await this.ask({ ask: "copy", session, ...copy }, cwd);
    return copy;
  }

  private async find(sessionId: string): Promise<StoredSession> {
    const found = await this.findIn(undefined, sessionId);
    if (!found) throw RequestError.sessionNotFound(sessionId);
    return found;
  }

  private async findIn(cwd: string | undefined, sessionId: string): Promise<StoredSession | undefined> {
    return (await this.list(cwd)).find((stored) => stored.sessionId === sessionId);
  }

  private async list(cwd: string | undefined): Promise<StoredSession[]> {
    return cwd && !isFolder(cwd) ? [] : this.ask({ ask: "sessions", cwd }, cwd);
  }

  private async ask(query: StoreQuery, cwd: string | undefined): Promise<StoredSession[]> {
    const reader = this.findReader(cwd ?? process.cwd());
    const asked = reader.lastQuery.then(() => reader.pi.ask(query)).then(() => reader.notes.splice(0));
    reader.lastQuery = asked;
    const stopIfIdle = (): void => {
      if (reader.lastQuery === asked) void reader.pi.stop();
    };
    asked.then(() => setTimeout(stopIfIdle, IDLE_MS).unref(), stopIfIdle);
    const notes = await asked;
    const failed = notes.find((note) => note.kind === "store-failed");
    if (failed) throw piError(failed.reason);
    return notes.flatMap((note) => (note.kind === "sessions" ? note.sessions : []));
  }

  private findReader(cwd: string): Reader {
    const known = this.readers.get(cwd);
    if (known && !known.pi.ended.aborted) return known;
    const notes: Note[] = [];
    const pi = this.startPi({
      cwd,
      args: ["--no-extensions"],
      onEvent: (event) => void (event.type === "note" && notes.push(event.note)),
    });
    const reader = { pi, notes, lastQuery: pi.start() };
    this.readers.set(cwd, reader);
    return reader;
  }
}
