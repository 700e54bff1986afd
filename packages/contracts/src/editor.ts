import type { FileChange } from "./changes.ts";
import { isRecord } from "./shape.ts";

/** Asks whether an editor drives this session, and what it can show. */
export const EDITOR_CHANNEL = "pi-consort:editor";

export interface Editor {
  /** Without forms, each dialog takes a message and a reply, so a command should ask few questions. */
  hasForms: boolean;
  /** Shows diffs to the user alone. They reach neither the session nor the model. */
  showChanges(title: string, files: FileChange[]): void;
}

export interface EditorQuery {
  /** Called before `emit` returns, if there is an editor. */
  provide(editor: Editor): void;
}

export function isEditorQuery(value: unknown): value is EditorQuery {
  return isRecord(value) && typeof value.provide === "function";
}
