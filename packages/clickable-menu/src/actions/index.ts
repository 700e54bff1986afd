import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { report, tell } from "@pi-consort/kit/commands/report";
import { plainText } from "@pi-consort/session-model/text";
import type { Action } from "../schema.ts";
import type { MenuSession } from "../session.ts";
import { isCommand, runSlashCommand } from "./slash-command.ts";
import { runShell } from "./shell.ts";
import { askXaiTools } from "./xai-tool.ts";

export async function runAction(session: MenuSession, action: Action, ctx: ExtensionCommandContext): Promise<void> {
  switch (action.type) {
    case "insert":
      return ctx.ui.pasteToEditor(plainText(action.text));
    case "submit":
      // Some configs submit a command, which must no more reach the model than a `command` does.
      if (isCommand(session, action.text)) return runSlashCommand(session, action.text.trim(), ctx);
      return session.pi.sendUserMessage(action.text, { deliverAs: "followUp" });
    case "notify":
      // A report also reaches a paired phone, but outside the terminal it would reach the model.
      if (ctx.mode === "tui") return report(session.pi, ctx, { text: action.message, level: action.level });
      return tell(ctx, action.message, action.level);
    case "command":
      return runSlashCommand(session, action.command, ctx);
    case "xai_tool":
      return askXaiTools(session, action, ctx);
    case "shell":
      return runShell(session, action, ctx);
    case "none":
      return;
  }
}
