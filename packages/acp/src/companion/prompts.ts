// The editor as a surface for prompts. Forms go to the bridge whole; other prompts reach it as Pi's dialogs.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { ASK_PRESENT_CHANNEL, type AskReply, on } from "@pi-consort/contracts";
import { attachSurface, onPromptMessage, readFormAnswers } from "@pi-consort/contracts/prompt";
import { type AskRequest, LINK, type Note } from "../link.ts";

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

function showForms({ pi, context, note }: PromptLink): void {
  async function askEditor(request: AskRequest, signal: AbortSignal): Promise<AskReply> {
    const reply = await context()?.ui.input(LINK, JSON.stringify(request), { signal });
    return reply ? (JSON.parse(reply) as AskReply) : { cancelled: true };
  }

  attachSurface(pi, {
    name: "acp",
    usesPiUi: true,
    accepts: ({ kind }) => kind === "form",
    async show(shown) {
      if (shown.prompt.kind !== "form") return;
      const { form, answers } = shown.prompt;
      const request = { form, answers: readFormAnswers(form, answers).answers };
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
      const asked = askEditor({ form: offer.form, answers: offer.answers }, offer.signal as AbortSignal);
      return asked.finally(() => note({ kind: "prompt-closed" }));
    });
  });
}

export function linkPrompts(link: PromptLink): void {
  reportPrompts(link);
  if (link.hasForms) showForms(link);
}
