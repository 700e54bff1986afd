import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { emit, MENU_ITEMS_CHANNEL, on, PROMPT_CHANNEL } from "@pi-consort/contracts";
import { completeWords, shareCompletions } from "@pi-consort/kit/commands/completions";
import { once } from "@pi-consort/kit/extension/once";
import { onSupportedPi } from "@pi-consort/kit/extension/supported-pi";
import { ringForPrompts } from "@pi-consort/kit/prompts/bell";
import { Family } from "@pi-consort/kit/subagents/family";
import { blockCallsAfterUnansweredForm } from "./batch-gate.ts";
import { type AskSession, SURFACE_NAME } from "./session.ts";
import { TOOL } from "./tool.ts";

const COMMANDS = [
  { command: "answer", description: "Answer the questions in the model's last message in a form" },
  { command: "answer:again", description: "Open the last /answer form again" },
  { command: "ask:replay", description: "Open the model's last form again" },
];
const WORDS = { cancel: "Stop reading the message, and close its form" };

function askEvents(pi: ExtensionAPI): void {
  const ending = new AbortController();
  const session: AskSession = {
    pi,
    ended: ending.signal,
    lastGood: new Map(),
    commandForms: new Set(),
  };
  const load = once(() => import("./lazy.ts"));

  const family = new Family(pi, {
    name: "ask-events",
    command: "ask:replay",
    answer: async ({ args }, { label, ctx }) => (await load()).execute(session, { args, asker: label }, ctx),
  });

  pi.registerTool({
    ...TOOL,
    async execute(toolCallId, args, signal, _onUpdate, ctx) {
      const { execute, askParent } = await load();
      return family.isChild(ctx)
        ? askParent(family, args, signal, ctx)
        : execute(session, { toolCallId, args, signal }, ctx);
    },
  });
  blockCallsAfterUnansweredForm(pi);
  ringForPrompts(pi);
  for (const { command, description } of COMMANDS) {
    pi.registerCommand(command, {
      description,
      getArgumentCompletions: command === "answer" ? shareCompletions(pi, command, completeWords(WORDS)) : undefined,
      handler: async (args, ctx) => (await load()).runCommand(session, command, args, ctx),
    });
  }
  on(pi.events, MENU_ITEMS_CHANNEL, (menu) =>
    menu.add({
      title: "Questions",
      items: COMMANDS.map((item) => ({ ...item, id: item.command, label: `/${item.command}` })),
    }),
  );

  let context: ExtensionContext | undefined;
  pi.on("session_start", (_event, ctx) => void (context = ctx));
  on(pi.events, PROMPT_CHANNEL, async (message) => {
    if (message.type !== "draw" || message.prompt.kind !== "form" || context?.mode !== "tui") return;
    // The asker must hear this before the listener's first `await`.
    emit(pi.events, PROMPT_CHANNEL, { type: "shown", id: message.id, surface: SURFACE_NAME, usesPiUi: true });
    (await load()).showGuestForm(session, context, message.id);
  });

  pi.on("session_shutdown", () => ending.abort());
}

export default onSupportedPi("ask-events", askEvents);
