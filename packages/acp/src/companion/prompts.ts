// The editor as a surface for prompts. Those that it shows better than Pi's dialogs would go to the bridge whole.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { ASK_PRESENT_CHANNEL, type AskReply, on } from "@pi-consort/contracts";
import {
  attachSurface,
  onPromptMessage,
  type Prompt,
  readFormAnswers,
  type ShownPrompt,
} from "@pi-consort/contracts/prompt";
import { LINK, type Note } from "../link.ts";

/** An editor that keeps sending invalid answers gets Pi's simpler dialogs instead. */
const MOST_TRIES = 3;

export interface PromptLink {
  pi: ExtensionAPI;
  /** Whether the editor can show a form. */
  hasForms: boolean;
  context: () => ExtensionContext | undefined;
  note: (note: Note) => void;
}

/** Tells the bridge when a prompt opens and closes, so that it can withdraw what the editor shows for it. */
function reportPrompts({ pi, note }: PromptLink): void {
  let openId: string | undefined;
  onPromptMessage(pi, (message) => {
    if (message.type === "open" && message.id !== openId) {
      openId = message.id;
      note({ kind: "prompt-opened" });
    } else if (message.type === "close" && message.id === openId) note({ kind: "prompt-closed" });
  });
}

function showPrompts({ pi, hasForms, context, note }: PromptLink): () => void {
  let latest: ShownPrompt | undefined;
  async function askEditor(prompt: Prompt, signal: AbortSignal): Promise<unknown> {
    const reply = await context()?.ui.input(LINK, JSON.stringify(prompt), { signal });
    return reply ? JSON.parse(reply) : { cancelled: true };
  }

  attachSurface(pi, {
    name: "acp",
    usesPiUi: true,
    accepts: ({ kind, toolCallId }) =>
      !hasForms || kind === "form" || (kind === "approval" && toolCallId !== undefined),
    async show(shown) {
      latest = shown;
      const { prompt } = shown;
      const request =
        prompt.kind === "form" ? { ...prompt, answers: readFormAnswers(prompt.form, prompt.answers).answers } : prompt;
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const receipt = await shown.answer(await askEditor(request, shown.signal));
        if (receipt.accepted || shown.signal.aborted) return;
        context()?.ui.notify(`That answer was refused: ${receipt.reason}`, "warning");
      }
      shown.decline();
    },
  });

  // ask-events 0.1.0 has no prompts, and offers its forms on this channel alone.
  on(pi.events, ASK_PRESENT_CHANNEL, (offer) => {
    if (offer.promptId !== undefined) return;
    offer.claim(() => {
      note({ kind: "prompt-opened" });
      const asked = askEditor(
        { kind: "form", form: offer.form, answers: offer.answers },
        offer.signal as AbortSignal,
      ) as Promise<AskReply>;
      return asked.finally(() => note({ kind: "prompt-closed" }));
    });
  });
  return () => latest?.answering();
}

/** Returns the way to say that the user has started to answer. */
export function linkPrompts(link: PromptLink): () => void {
  reportPrompts(link);
  return showPrompts(link);
}
