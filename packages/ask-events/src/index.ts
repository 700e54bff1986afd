import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { MENU_ITEMS_CHANNEL, on } from "@pi-consort/contracts";
import { once } from "@pi-consort/kit/once";
import { onSupportedPi } from "@pi-consort/kit/supported-pi";
import type { AskSession } from "./session.ts";
import { TOOL } from "./tool.ts";

const COMMANDS = [
  { command: "answer", description: "Answer the questions in the model's last message in a form" },
  { command: "answer:again", description: "Open the last /answer form again" },
  { command: "ask:replay", description: "Open the model's last form again" },
];

function askEvents(pi: ExtensionAPI): void {
  const ending = new AbortController();
  const session: AskSession = {
    pi,
    ended: ending.signal,
    queue: Promise.resolve(),
    lastGood: new Map(),
    commandForms: new Set(),
  };
  const load = once(() => import("./lazy.ts"));

  pi.registerTool({
    ...TOOL,
    execute: async (_id, args, signal, _onUpdate, ctx) => (await load()).execute(session, args, signal, ctx),
  });
  for (const { command, description } of COMMANDS) {
    pi.registerCommand(command, {
      description,
      handler: async (args, ctx) => (await load()).runCommand(session, command, args, ctx),
    });
  }
  on(pi.events, MENU_ITEMS_CHANNEL, (menu) =>
    menu.add({
      title: "Questions",
      items: COMMANDS.map((item) => ({ ...item, id: item.command, label: `/${item.command}` })),
    }),
  );

  // An open form must report its completion while the bus still works.
  pi.on("session_shutdown", async () => {
    ending.abort();
    await session.queue;
  });
}

export default onSupportedPi("ask-events", askEvents);
