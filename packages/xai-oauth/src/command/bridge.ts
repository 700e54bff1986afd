// The listener's side of the xAI tools protocol, v1.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
  isXaiToolsMenuRequest,
  parseXaiToolsAction,
  XAI_TOOLS_MENU_CHANNEL,
  type XaiToolsMenuRequest,
  type XaiToolsMenuResult,
} from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { report } from "@pi-consort/kit/commands/report";
import { messageOf } from "@pi-consort/session-model/text";
import { isXai, NEEDS_XAI_MODEL, type XaiSession } from "../state.ts";
import { status, switchTools } from "./switches.ts";

function problemOf({ action, ctx }: Record<string, unknown>): string {
  if (!parseXaiToolsAction(action)) return "The action must be open, status, enable or disable.";
  const notifies = isRecord(ctx) && isRecord(ctx.ui) && typeof ctx.ui.notify === "function";
  return notifies ? "enable and disable need a tool's name." : "The request needs a context with ui.notify.";
}

/** Shows a success. A refusal is only returned, for the emitter to show. */
function act(session: XaiSession, { action: raw, tool = "", ctx }: XaiToolsMenuRequest): XaiToolsMenuResult {
  const action = parseXaiToolsAction(raw);
  if (action === "open") {
    if (!isXai(session.ctx?.model)) return { ok: false, error: NEEDS_XAI_MODEL };
    const context = session.ctx;
    if (!context.hasUI) return { ok: false, error: "The picker needs the terminal or an RPC host." };
    import("./tools.ts")
      .then(({ openPicker }) => openPicker(session, context))
      .catch(
        (error: unknown) => session.ended.aborted || ctx.ui.notify(`The picker failed: ${messageOf(error)}`, "error"),
      );
    return { ok: true };
  }
  const outcome = action === "status" ? status(session) : switchTools(session, [tool], action === "enable");
  if (outcome.level === "error") return { ok: false, error: [outcome.text, outcome.detail].join(" ").trim() };
  if ("mode" in ctx) report(session.pi, ctx as ExtensionContext, outcome);
  else ctx.ui.notify(outcome.text, "info");
  return { ok: true };
}

export function listenToMenu(session: XaiSession): void {
  // Not the typed `on`, which drops a malformed request: this protocol answers it.
  session.pi.events.on(XAI_TOOLS_MENU_CHANNEL, (request) => {
    if (!isRecord(request) || typeof request.done !== "function") return;
    let result: XaiToolsMenuResult;
    try {
      result = isXaiToolsMenuRequest(request) ? act(session, request) : { ok: false, error: problemOf(request) };
    } catch (error) {
      result = { ok: false, error: messageOf(error) };
    }
    (request.done as XaiToolsMenuRequest["done"])(result);
  });
}
