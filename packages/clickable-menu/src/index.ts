import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { hasConfig } from "@pi-consort/kit/config-paths";
import { once } from "@pi-consort/kit/once";
import { onSupportedPi } from "@pi-consort/kit/supported-pi";
import { CONFIG_FILE, DEFAULT_SHORTCUT } from "./config-file.ts";
import { DESCRIPTION, type MenuSession, ownCommandName } from "./session.ts";

const ARGUMENTS = [
  { value: "reload", label: "reload", description: "Read the config again" },
  { value: "path", label: "path", description: "Show where the config is" },
];

function clickableMenu(pi: ExtensionAPI): void {
  const ending = new AbortController();
  const session: MenuSession = { pi, ended: ending.signal, lastGood: new Map(), drafts: [] };
  const load = once(() => import("./command.ts"));

  pi.registerCommand("menu", {
    description: DESCRIPTION,
    getArgumentCompletions: (typed) => ARGUMENTS.filter(({ value }) => value.startsWith(typed) && value !== typed),
    handler: async (args, ctx) => (await load()).runCommand(session, args, ctx),
  });

  // Only now is it known whether the project's config counts. Pi binds shortcuts after this event.
  pi.on("session_start", async (_event, ctx) => {
    if (ctx.mode !== "tui") return;
    const configured = hasConfig(CONFIG_FILE, ctx);
    session.shortcut = configured ? (await load()).readConfig(session, ctx).shortcut : DEFAULT_SHORTCUT;
    if (!session.shortcut) return;
    pi.registerShortcut(session.shortcut, {
      description: DESCRIPTION,
      // By way of the command, because a shortcut's own context can't do all that the items need.
      handler: () => {
        const name = ownCommandName(pi);
        if (name) pi.sendUserMessage(`/${name}`, { expandPromptTemplates: true });
      },
    });
  });

  pi.on("session_shutdown", () => ending.abort());
}

export default onSupportedPi("clickable-menu", clickableMenu);
