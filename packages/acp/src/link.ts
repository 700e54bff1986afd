// What the bridge and its companion say to each other, inside RPC frames that leave nothing in the session.
import type { AskForm, AskInput } from "@pi-consort/contracts";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { TranscriptEvent } from "@pi-consort/session-model/transcript";

/** The key of the companion's statuses, the title of its dialogs, and the start of a prompt that is meant for it. */
export const LINK = "pi-consort-acp:link";
export const SETUP_VARIABLE = "PI_CONSORT_ACP_SETUP";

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

export type Note =
  | { kind: "title"; id: string; title: string }
  | { kind: "event"; event: TranscriptEvent }
  | { kind: "history"; entry: SessionEntry }
  | { kind: "terminal-commands"; names: string[] }
  | { kind: "sessions"; sessions: StoredSession[] }
  | { kind: "run-requested" | "leaving-branch" | "prompt-opened" | "prompt-closed" | "mcp-failed" };

export interface AskRequest {
  form: AskForm;
  answers: Record<string, AskInput>;
}
