// Has Pi read and edit what the user sees, where the editor offers its buffers.
import { readFile } from "node:fs/promises";
import { resolve as resolvePath } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { READING_TOOLS, touchesNothing } from "@pi-consort/kit/pi-workarounds/harmless-tools";
import { compareTexts } from "@pi-consort/session-model/changes/compare";
import { isRecord } from "@pi-consort/session-model/record";
import type { FileAnswer, Note } from "../../link.ts";
import { type AskEditor, EditorFiles } from "./editor-files.ts";
import { Rejections } from "./rejections.ts";
import { findStoredEdits, SCRIPT_EDIT_ENTRY } from "./stored-edits.ts";
import { registerFileTools } from "./tools.ts";
import { Verdicts } from "./verdicts.ts";

const USERS_COMMAND = "user";
const MAX_NAMED = 50;
/** The bridge does not wait long for a Pi that it stops. */
const SHUTDOWN_TIMEOUT_MS = 1000;

/** Any word of a command may be a file. One too many costs only a look. */
function listNamed(args: unknown, cwd: string): string[] {
  const command = isRecord(args) && typeof args.command === "string" ? args.command : "";
  const quoted = Array.from(command.matchAll(/(["'])(.+?)\1/g), (match) => match[2] ?? "");
  const words = new Set([...(command.match(/[^\s"'`;&|<>()=]+/g) ?? []), ...quoted]);
  return [...words].slice(0, MAX_NAMED).map((word) => resolvePath(cwd, word));
}

export interface BufferLink {
  /** Takes the editor's answer to a request. */
  answer: (id: number, answer: FileAnswer) => void;
  /** Undefined if the file has no unsaved changes. */
  readUnsaved: (path: string) => Promise<string | undefined>;
  /** For the start of each of the user's prompts, before the model or a command looks at the files. */
  beginPrompt: (isCommand: boolean) => Promise<void>;
  /** For the end of a command such as `/undo`, which may have changed files. */
  endCommand: () => Promise<void>;
}

export function linkBuffers(
  pi: ExtensionAPI,
  note: (value: Note) => void,
  hasNewBuffers: boolean,
  folders: () => string[],
): BufferLink {
  const waiting = new Map<number, (answer: FileAnswer) => void>();
  let lastId = 0;
  const ask: AskEditor = (asked, signal) =>
    new Promise<FileAnswer>((resolve, reject) => {
      const id = ++lastId;
      const abort = (): void => reject(new Error("Operation aborted"));
      if (signal?.aborted) return abort();
      signal?.addEventListener("abort", abort);
      waiting.set(id, (answer) => {
        signal?.removeEventListener("abort", abort);
        resolve(answer);
      });
      note({ kind: "file", id, request: asked });
    });
  const [files, rejections] = [new EditorFiles(ask, folders), new Rejections()];
  const askedAt = new Map<string, number>();
  /** The model's open commands. */
  const running = new Set<string>();
  let context: ExtensionContext | undefined;
  /** Whether the model has worked since the user's last prompt. */
  let hasRun = false;

  const verdicts = new Verdicts(pi, rejections, () => context?.sessionManager.getEntries() ?? []);
  const noticeRejections = (): Promise<void> => verdicts.notice(running.size > 0 ? "model" : undefined);

  const isCommand = (toolName: string): boolean =>
    !READING_TOOLS.has(toolName) && !touchesNothing(toolName) && !/^(edit|write)$/.test(toolName);
  // By this event every extension has registered its tools.
  pi.on("resources_discover", (_event, ctx) => {
    context = ctx;
    registerFileTools(
      { pi, files, rejections, hasNewBuffers, seen: new Map(), askedAt, writtenAt: new Map() },
      ctx.cwd,
    );
  });
  pi.on("session_start", (_event, { sessionManager, cwd }) => {
    rejections.resume(findStoredEdits(sessionManager.getBranch(), cwd));
  });
  pi.on("session_shutdown", () => verdicts.notice(running.size > 0 ? "model" : undefined, SHUTDOWN_TIMEOUT_MS));
  // A prompt template is a command too, but the edits of its run are not its own.
  pi.on("agent_start", () => {
    hasRun = true;
    running.clear();
    files.endCommand(USERS_COMMAND);
  });
  pi.on("turn_start", noticeRejections);
  pi.on("agent_end", () => verdicts.record());
  pi.on("tool_execution_start", async ({ toolCallId, toolName, args }, ctx) => {
    if (toolName === "write") askedAt.set(toolCallId, Date.now());
    // What is found only after an edit passes for its doing. Under a script, another edit may be halfway.
    if (/^(edit|write)$/.test(toolName) && running.size === 0) {
      await noticeRejections();
      await verdicts.record();
    }
    if (!isCommand(toolName)) return;
    await noticeRejections();
    running.add(toolCallId);
    files.startCommand(toolCallId, listNamed(args, ctx.cwd));
  });
  pi.on("tool_execution_end", async ({ toolCallId, toolName, parentToolCallId }) => {
    const edit = parentToolCallId ? rejections.find(toolCallId) : undefined;
    if (edit) {
      const { patch } = compareTexts(edit.before, edit.after);
      pi.appendEntry(SCRIPT_EDIT_ENTRY, { toolCallId, path: edit.path, patch });
    }
    askedAt.delete(toolCallId);
    files.endCommand(toolCallId);
    if (isCommand(toolName)) await noticeRejections();
    running.delete(toolCallId);
  });

  return {
    answer(id, answer) {
      waiting.get(id)?.(answer);
      waiting.delete(id);
    },
    async readUnsaved(path) {
      const opened = await files.open(path, await readFile(path), context?.signal);
      return opened?.shown === opened?.saved ? undefined : opened?.shown;
    },
    async beginPrompt(isCommand) {
      hasRun = false;
      await noticeRejections();
      if (isCommand) files.startCommand(USERS_COMMAND);
    },
    async endCommand() {
      files.endCommand(USERS_COMMAND);
      // After a template's run, the changes are the user's.
      if (!hasRun) await verdicts.notice("user");
    },
  };
}
