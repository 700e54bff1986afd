import type { ExtensionContext, ToolExecutionStartEvent } from "@earendil-works/pi-coding-agent";

/** Hears of a call before its gates do. */
export type StartListener = (event: ToolExecutionStartEvent, ctx: ExtensionContext) => void;
