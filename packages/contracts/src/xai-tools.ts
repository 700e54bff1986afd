import { isRecord, isText } from "./shape.ts";

/** Asks the owner of `/xai-tools` to act. Protocol v1, which has no version field. */
export const XAI_TOOLS_MENU_CHANNEL = "pi-clickable-menu:xai-tools";

export const XAI_TOOLS_ACTIONS = ["open", "status", "enable", "disable"] as const;
export type XaiToolsAction = (typeof XAI_TOOLS_ACTIONS)[number];

export type XaiToolsMenuResult = { ok: true } | { ok: false; error: string };

export interface XaiToolsMenuRequest {
  /** One of `XAI_TOOLS_ACTIONS`; a listener ignores case and outer spaces. Default: `open`. */
  action?: string;
  /** Needed by `enable` and `disable`. */
  tool?: string;
  /** Pi's command context. */
  ctx: { ui: { notify(message: string, level?: "info" | "warning" | "error"): void } };
  done(result: XaiToolsMenuResult): void;
}

/** The action that a request's raw `action` field stands for, if any. */
export function parseXaiToolsAction(raw: unknown = "open"): XaiToolsAction | undefined {
  return typeof raw === "string" ? XAI_TOOLS_ACTIONS.find((action) => action === raw.trim().toLowerCase()) : undefined;
}

export function isXaiToolsMenuRequest(value: unknown): value is XaiToolsMenuRequest {
  if (!isRecord(value) || typeof value.done !== "function") return false;
  if (!isRecord(value.ctx) || !isRecord(value.ctx.ui) || typeof value.ctx.ui.notify !== "function") return false;
  const action = parseXaiToolsAction(value.action);
  return action === "enable" || action === "disable" ? isText(value.tool) : action !== undefined;
}

export function isXaiToolsMenuResult(value: unknown): value is XaiToolsMenuResult {
  return isRecord(value) && (value.ok === true || (value.ok === false && typeof value.error === "string"));
}
