import { isOptional, isRecord, isText } from "./shape.ts";

/** Reads whether the sandbox is on, or switches it. */
export const SANDBOX_CHANNEL = "pi-consort:sandbox";
/** The sandbox's status is now another, whatever changed it. */
export const SANDBOX_CHANGED_CHANNEL = "pi-consort:sandbox-changed";
/** A gate asks whether the sandbox answers for a call. */
export const SANDBOX_CALL_CHANNEL = "pi-consort:sandbox-call";
/** Asks whether the sandbox keeps a file from the model, before its content goes into a record of a call. */
export const SANDBOX_FILE_CHANNEL = "pi-consort:sandbox-file";
/** Before each call, the sandbox asks what else it is to enforce. */
export const SANDBOX_LIMITS_CHANNEL = "pi-consort:sandbox-limits";
/** An extension that registers Pi's file tools again asks how a call is to reach the disk. */
export const SANDBOX_OPERATIONS_CHANNEL = "pi-consort:sandbox-operations";

/** `unavailable` means that it is on but can't start, so commands are refused. */
export const SANDBOX_STATUSES = ["off", "on", "unavailable"] as const;
export type SandboxStatus = (typeof SANDBOX_STATUSES)[number];

export interface SandboxEvent {
  status: SandboxStatus;
}

export interface SandboxQuery {
  /** Switches it on or off first. */
  set?: boolean;
  /** Called before `emit` returns, if sandbox is installed. */
  provide(state: SandboxEvent): void;
}

export interface SandboxCallQuery {
  toolCallId: string;
  toolName: string;
  input: Record<string, unknown>;
  /**
   * Called before `emit` returns, only for a command that the sandbox answers for, even if it is switched off before
   * the call starts. `inside` runs within the walls or not at all. `outside` needs the user's yes or a rule of theirs.
   */
  provide(place: "inside" | "outside"): void;
}

export interface SandboxFileQuery {
  /** A real path. */
  path: string;
  /** Called before `emit` returns, if the sandbox is on and the model may not read the file. */
  close(): void;
}

export interface SandboxOperations {
  /** Pi's `ReadOperations`, `EditOperations` and `WriteOperations`, held to the walls. */
  read: unknown;
  edit: unknown;
  write: unknown;
  /** Rejects with the reason if the file may not be changed. */
  checkWrite(path: string): Promise<void>;
  /** Whether nothing runs inside that could swap a file for a link, between a check and another program's write. */
  isQuiet(): Promise<boolean>;
}

export interface SandboxOperationsQuery {
  toolCallId: string;
  /** Pi's context. */
  ctx: unknown;
  /** Called before `emit` returns, if the call is to run inside the walls. */
  provide(operations: SandboxOperations): void;
}

/** Files by their path. What is in a matching folder matches too. */
export interface FilePattern {
  /** Absolute, and free of wildcards. */
  folder: string;
  /** The whole path from `folder`, with `*`, `**`, `?`, `[…]` and `{…}`. If it is empty, `folder` itself matches, and may be a file. */
  glob: string;
}

export interface FileDenial extends FilePattern {
  /** What can't be read can't be changed either, but `read` does not stop a new file from being made. */
  access: "read" | "write";
  /** How the user knows it, such as `Read(.env)`. */
  rule: string;
  except?: FilePattern[];
  /** The glob is a name that is denied outside `folder` too. The sandbox also closes it in the user's other projects. */
  isAnywhere?: boolean;
}

export interface SandboxLimits {
  /** Only temporary folders and caches can be written to. */
  isReadOnly: boolean;
  denials: FileDenial[];
}

export interface SandboxLimitsQuery {
  /** Pi's context. */
  ctx: unknown;
  /** Call it before the listener's first `await`; pass a promise if the limits take longer. */
  add(limits: SandboxLimits | Promise<SandboxLimits>): void;
}

export function isSandboxEvent(value: unknown): value is SandboxEvent {
  return isRecord(value) && SANDBOX_STATUSES.some((status) => status === value.status);
}

export function isSandboxQuery(value: unknown): value is SandboxQuery {
  return isRecord(value) && typeof value.provide === "function" && isOptional(value.set, "boolean");
}

export function isSandboxCallQuery(value: unknown): value is SandboxCallQuery {
  if (!isRecord(value) || typeof value.toolCallId !== "string") return false;
  return isText(value.toolName) && isRecord(value.input) && typeof value.provide === "function";
}

export function isSandboxFileQuery(value: unknown): value is SandboxFileQuery {
  return isRecord(value) && isText(value.path) && typeof value.close === "function";
}

export function isSandboxOperationsQuery(value: unknown): value is SandboxOperationsQuery {
  return isRecord(value) && isText(value.toolCallId) && typeof value.provide === "function";
}

const isFilePattern = (value: unknown): value is FilePattern & Record<string, unknown> =>
  isRecord(value) && isText(value.folder) && typeof value.glob === "string";

function isFileDenial(value: unknown): value is FileDenial {
  if (!isFilePattern(value) || !isText(value.rule) || !isOptional(value.isAnywhere, "boolean")) return false;
  const { access, except = [] } = value;
  return (access === "read" || access === "write") && Array.isArray(except) && except.every(isFilePattern);
}

export function isSandboxLimits(value: unknown): value is SandboxLimits {
  if (!isRecord(value) || typeof value.isReadOnly !== "boolean") return false;
  return Array.isArray(value.denials) && value.denials.every(isFileDenial);
}

export function isSandboxLimitsQuery(value: unknown): value is SandboxLimitsQuery {
  return isRecord(value) && typeof value.add === "function";
}
