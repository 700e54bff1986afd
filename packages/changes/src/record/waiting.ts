// What the user sees while a call waits for a slow snapshot, and how they skip it.
import { matchesKey } from "@earendil-works/pi-tui";
import { askUser, type ChoicePrompt, type PromptReply } from "@pi-consort/contracts/prompt";
import type { Progress } from "../snapshot/work.ts";
import type { Workspace } from "../workspace.ts";

const STATUS_KEY = "changes-snapshot";
const SKIP_KEY = "ctrl+s";
const UPDATE_MS = 250;

const PROMPT: ChoicePrompt = {
  kind: "choice",
  title: "Taking a snapshot of the project",
  message: "Pi goes on when it is done. If you skip it, /undo won't cover what runs meanwhile.",
  options: [
    { value: "wait", label: "Wait" },
    { value: "skip", label: "Skip" },
  ],
  // Nobody has to answer it, so it rings no bell.
  requested: true,
};

/** Calls `skip` if the user does, on any surface. It all goes away when `signal` aborts. */
export function showWait({ pi, ctx }: Workspace, progress: Progress, signal: AbortSignal, skip: () => void): void {
  const isTerminal = ctx.mode === "tui";
  function update(): void {
    const files = `${progress.done.toLocaleString("en")} of ${progress.total.toLocaleString("en")} files`;
    const text = `Taking a snapshot for /undo${progress.total > 0 ? `: ${files}` : "…"}`;
    if (isTerminal) ctx.ui.setWidget(STATUS_KEY, [`${text} · ${SKIP_KEY} skip`]);
    else ctx.ui.setStatus(STATUS_KEY, text);
  }
  update();
  const timer = setInterval(update, UPDATE_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    if (isTerminal) ctx.ui.setWidget(STATUS_KEY, undefined);
    else ctx.ui.setStatus(STATUS_KEY, undefined);
  });

  /** A dialog would take the keys of someone who is typing. */
  const waitForKey = (closed: AbortSignal): Promise<PromptReply<ChoicePrompt>> =>
    new Promise((resolve) => {
      const stopListening = ctx.ui.onTerminalInput((data) =>
        matchesKey(data, SKIP_KEY) ? (resolve({ value: "skip" }), { consume: true }) : undefined,
      );
      closed.addEventListener("abort", () => (stopListening(), resolve({ cancelled: true })));
    });
  // Without the turn's signal: a command that was stopped still waits for its record.
  void askUser(pi, { hasUI: ctx.hasUI, ui: ctx.ui }, PROMPT, { signal, ...(isTerminal && { show: waitForKey }) }).then(
    (outcome) => outcome.status === "answered" && outcome.answer.value === "skip" && skip(),
  );
}
