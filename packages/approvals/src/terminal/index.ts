import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type ApprovalPrompt, type PromptAnswer, type PromptReply, TypingGuard } from "@pi-consort/contracts/prompt";
import { oneLine } from "@pi-consort/session-model/text";
import { ApprovalComponent } from "./component.ts";
import { linesLeftForDialog } from "@pi-consort/kit/pi-workarounds/dialog-room";

type Ending = { reply: PromptReply<ApprovalPrompt> } | { error: unknown };

/** Shows an approval in the editor's place, until the user replies or `signal` aborts. */
export async function showApproval(
  ctx: ExtensionContext,
  prompt: ApprovalPrompt,
  signal: AbortSignal,
  validate: (answer: PromptAnswer<ApprovalPrompt>) => string | undefined,
): Promise<PromptReply<ApprovalPrompt>> {
  if (signal.aborted) return { cancelled: true };
  const { ui } = ctx;
  const ending = await ui.custom<Ending>(
    (tui, theme, keybindings, done) => {
      const guard = new TypingGuard(ui, prompt, keybindings);
      const end = (result: Ending): void => {
        signal.removeEventListener("abort", close);
        guard.close(() => done(result));
      };
      const close = (): void => end({ reply: component.state.reply ?? { cancelled: true } });
      const component: ApprovalComponent = new ApprovalComponent({ prompt, validate }, guard, {
        theme,
        keybindings,
        room: (width) => linesLeftForDialog(component, tui, width, 16),
        requestRender: () => tui.requestRender(),
        close,
        stop: () => ctx.abort(),
        fail: (error) => end({ error }),
      });
      signal.addEventListener("abort", close);
      return component;
    },
    { blocked: { kind: "permission", message: oneLine(prompt.title) } },
  );
  if ("error" in ending) throw ending.error;
  return ending.reply;
}
