// What the bridge and its companion say to each other, inside RPC frames that leave nothing in the session.
import type { AskForm, AskInput } from "@pi-consort/contracts";
import type { SessionMessageEntry } from "@earendil-works/pi-coding-agent";

/** The key of the companion's statuses, the title of its dialogs, and the start of a prompt that is meant for it. */
export const LINK = "pi-consort-acp:link";
export const SETUP_VARIABLE = "PI_CONSORT_ACP_SETUP";

export type Message = SessionMessageEntry["message"];

export interface Setup {
  forms: boolean;
  /** As in Pi's mcp.json. */
  mcpServers: Record<string, object>;
}

export type Query = { ask: "terminal-commands" | "history" } | { ask: "sessions"; cwd: string | undefined };

export interface StoredSession {
  sessionId: string;
  cwd: string;
  title: string;
  updatedAt: string;
}

export interface CallNote {
  id: string;
  title: string;
  /** What a write is about to replace. */
  oldText?: string | undefined;
}

export type Note =
  | ({ kind: "call" } & CallNote)
  | { kind: "history"; message: Message }
  | { kind: "terminal-commands"; names: string[] }
  | { kind: "sessions"; sessions: StoredSession[] }
  | { kind: "run-requested" | "leaving-branch" | "prompt-opened" | "prompt-closed" | "mcp-failed" };

export interface AskRequest {
  form: AskForm;
  answers: Record<string, AskInput>;
}
