import {
  APPROVALS_MODE_CHANGED_CHANNEL,
  APPROVALS_MODE_CHANNEL,
  isApprovalsModeEvent,
  isApprovalsModeQuery,
} from "./approvals.ts";
import {
  ASK_COMPLETED_CHANNEL,
  ASK_PRESENT_CHANNEL,
  ASK_STARTED_CHANNEL,
  isAskPresentOffer,
  isAskResult,
  isAskStarted,
} from "./ask.ts";
import {
  CALL_CHANGE_CHANNEL,
  CALL_CLEARED_CHANNEL,
  CALL_RECORDER_CHANNEL,
  CALL_ROW_CHANNEL,
  CALL_STATUS_CHANNEL,
  isCallChangeEvent,
  isCallClearedEvent,
  isCallRecorderQuery,
  isCallRowQuery,
  isCallStatusEvent,
} from "./calls.ts";
import { CHANGES_CHANNEL, CHANGES_COVERAGE_CHANNEL, isChangesCoverageRequest, isChangesRequest } from "./changes.ts";
import {
  COMPLETIONS_CHANNEL,
  isCompletionsQuery,
  isReportEvent,
  isTerminalCommandsQuery,
  REPORT_CHANNEL,
  TERMINAL_COMMANDS_CHANNEL,
} from "./commands.ts";
import { EDITOR_CHANNEL, isEditorQuery, isUnsavedTextEvent, UNSAVED_TEXT_CHANNEL } from "./editor.ts";
import { isMenuItemsQuery, MENU_ITEMS_CHANNEL } from "./menu.ts";
import { BELL_CHANNEL, isPromptMessage, PROMPT_CHANNEL } from "./prompt/messages.ts";
import {
  isSandboxCallQuery,
  isSandboxFileQuery,
  isSandboxEvent,
  isSandboxLimitsQuery,
  isSandboxOperationsQuery,
  isSandboxQuery,
  SANDBOX_CALL_CHANNEL,
  SANDBOX_FILE_CHANNEL,
  SANDBOX_CHANGED_CHANNEL,
  SANDBOX_CHANNEL,
  SANDBOX_LIMITS_CHANNEL,
  SANDBOX_OPERATIONS_CHANNEL,
} from "./sandbox.ts";
import { isSessionTakenQuery, SESSION_TAKEN_CHANNEL } from "./session-taken.ts";
import { isTaskQuery, TASK_CHANNEL } from "./task.ts";
import {
  isToolsetChangedEvent,
  isToolsetRegistryQuery,
  TOOLSET_CHANGED_CHANNEL,
  TOOLSET_REGISTRY_CHANNEL,
  TOOLSET_RESTORED_CHANNEL,
} from "./toolsets.ts";
import { isXaiToolsMenuRequest, XAI_TOOLS_MENU_CHANNEL } from "./xai-tools.ts";

/** The shape of `pi.events`. */
export interface EventBus {
  emit(channel: string, data: unknown): void;
  on(channel: string, handler: (data: unknown) => void | Promise<void>): () => void;
}

const GUARDS = {
  [TERMINAL_COMMANDS_CHANNEL]: isTerminalCommandsQuery,
  [COMPLETIONS_CHANNEL]: isCompletionsQuery,
  [REPORT_CHANNEL]: isReportEvent,
  [TASK_CHANNEL]: isTaskQuery,
  [SESSION_TAKEN_CHANNEL]: isSessionTakenQuery,
  [EDITOR_CHANNEL]: isEditorQuery,
  [UNSAVED_TEXT_CHANNEL]: isUnsavedTextEvent,
  [ASK_STARTED_CHANNEL]: isAskStarted,
  [ASK_COMPLETED_CHANNEL]: isAskResult,
  [ASK_PRESENT_CHANNEL]: isAskPresentOffer,
  [PROMPT_CHANNEL]: isPromptMessage,
  [BELL_CHANNEL]: isCallRecorderQuery,
  [CALL_STATUS_CHANNEL]: isCallStatusEvent,
  [CALL_CHANGE_CHANNEL]: isCallChangeEvent,
  [CALL_CLEARED_CHANNEL]: isCallClearedEvent,
  [CALL_RECORDER_CHANNEL]: isCallRecorderQuery,
  [CALL_ROW_CHANNEL]: isCallRowQuery,
  [APPROVALS_MODE_CHANNEL]: isApprovalsModeQuery,
  [APPROVALS_MODE_CHANGED_CHANNEL]: isApprovalsModeEvent,
  [SANDBOX_CHANNEL]: isSandboxQuery,
  [SANDBOX_CHANGED_CHANNEL]: isSandboxEvent,
  [SANDBOX_CALL_CHANNEL]: isSandboxCallQuery,
  [SANDBOX_FILE_CHANNEL]: isSandboxFileQuery,
  [SANDBOX_LIMITS_CHANNEL]: isSandboxLimitsQuery,
  [SANDBOX_OPERATIONS_CHANNEL]: isSandboxOperationsQuery,
  [CHANGES_CHANNEL]: isChangesRequest,
  [CHANGES_COVERAGE_CHANNEL]: isChangesCoverageRequest,
  [TOOLSET_CHANGED_CHANNEL]: isToolsetChangedEvent,
  [TOOLSET_RESTORED_CHANNEL]: isToolsetChangedEvent,
  [TOOLSET_REGISTRY_CHANNEL]: isToolsetRegistryQuery,
  [MENU_ITEMS_CHANNEL]: isMenuItemsQuery,
  [XAI_TOOLS_MENU_CHANNEL]: isXaiToolsMenuRequest,
};

export type Channel = keyof typeof GUARDS;
export type Guarded<Guard> = Guard extends ((value: unknown) => value is infer Value) ? Value : never;
export type Payload<C extends Channel> = Guarded<(typeof GUARDS)[C]>;

export function emit<C extends Channel>(bus: EventBus, channel: C, payload: Payload<C>): void {
  bus.emit(channel, payload);
}

/** Listens for valid payloads and drops the rest, since anyone can emit. Returns the way to stop. */
export function on<C extends Channel>(
  bus: EventBus,
  channel: C,
  handler: (payload: Payload<C>) => void | Promise<void>,
): () => void {
  return bus.on(channel, (data) => (GUARDS[channel](data) ? handler(data as Payload<C>) : undefined));
}
