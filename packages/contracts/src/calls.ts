import { isOptional, isRecord, isText } from "./shape.ts";

/** A gate says that it holds a tool call, lets it go on, or refuses it. */
export const CALL_STATUS_CHANNEL = "pi-consort:call-status";
/** What a `write` is about to replace, so that surfaces can show it before the call runs. */
export const CALL_CHANGE_CHANNEL = "pi-consort:call-change";
/** A call has passed its last gate. Pi tells only one extension, which tells the others. */
export const CALL_CLEARED_CHANNEL = "pi-consort:call-cleared";
/** Asks whether an extension already records calls, so that only one does. */
export const CALL_RECORDER_CHANNEL = "pi-consort:call-recorder";
/** Asks whether a call's row in the terminal lists the files that it changed, so that they show only once. */
export const CALL_ROW_CHANNEL = "pi-consort:call-row";

export interface CallStatusEvent {
  toolCallId: string;
  /** `running` ends a wait. `denied` only tells the surfaces: the gate must still block the call. */
  status: "waiting" | "running" | "denied";
}

export interface CallChangeEvent {
  toolCallId: string;
  /** There is no file to replace. */
  isNewFile?: boolean;
  /** The hunks of a unified diff. Absent too if the file exists but could not be compared. */
  patch?: string;
  added?: number;
  removed?: number;
  /** The texts differ too much to find the shortest diff in time, so the counts may be too high. */
  rough?: boolean;
}

export interface CallClearedEvent {
  toolCallId: string;
  /** Blocks the call, if a listener calls this before it returns. */
  refuse: (reason: string) => void;
}

export interface CallRecorderQuery {
  /** The extension that records calls calls this before its listener returns. */
  taken(): void;
}

export interface CallRowQuery {
  toolCallId: string;
  /** The extension whose row lists the files calls this before its listener returns. */
  showsFiles(): void;
}

export function isCallStatusEvent(value: unknown): value is CallStatusEvent {
  if (!isRecord(value) || !isText(value.toolCallId)) return false;
  return value.status === "waiting" || value.status === "running" || value.status === "denied";
}

export function isCallChangeEvent(value: unknown): value is CallChangeEvent {
  return (
    isRecord(value) &&
    isText(value.toolCallId) &&
    isOptional(value.patch, "string") &&
    isOptional(value.isNewFile, "boolean") &&
    isOptional(value.rough, "boolean") &&
    [value.added, value.removed].every((lines) => lines === undefined || Number.isInteger(lines))
  );
}

export function isCallClearedEvent(value: unknown): value is CallClearedEvent {
  return isRecord(value) && isText(value.toolCallId) && typeof value.refuse === "function";
}

export function isCallRowQuery(value: unknown): value is CallRowQuery {
  return isRecord(value) && isText(value.toolCallId) && typeof value.showsFiles === "function";
}

export function isCallRecorderQuery(value: unknown): value is CallRecorderQuery {
  return isRecord(value) && typeof value.taken === "function";
}
