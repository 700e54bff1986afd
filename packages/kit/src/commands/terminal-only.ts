import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { on, TERMINAL_COMMANDS_CHANNEL } from "@pi-consort/contracts";
import { report } from "./report.ts";

/** Registers a command that every other surface refuses with one fixed text, before its handler runs. */
export function terminalOnly(
  pi: ExtensionAPI,
  name: string,
  command: Parameters<ExtensionAPI["registerCommand"]>[1],
): void {
  pi.registerCommand(name, {
    ...command,
    async handler(args, ctx) {
      if (ctx.mode === "tui") return command.handler(args, ctx);
      report(pi, ctx, { text: `/${name} works only in Pi's terminal.`, level: "warning" });
    },
  });
  on(pi.events, TERMINAL_COMMANDS_CHANNEL, (query) => query.add(name));
}
