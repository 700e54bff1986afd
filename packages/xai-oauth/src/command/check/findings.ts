// What the check found. It is all fixed wording, since xAI's own words may name the account.
import { Fault, type FaultKind } from "../../api/faults.ts";
import { ModerationError } from "../../tools/media-faults.ts";

export interface Finding {
  name: string;
  state: "works" | "fails" | "skipped";
  note?: string | undefined;
  cause?: FaultKind | undefined;
}

const UNEXPLAINED =
  "xAI's answer gave no file, or the file could not be saved. Use the tool itself, whose error says more.";

export function describeFailure(error: unknown): string {
  if (error instanceof ModerationError)
    return "The route works, but xAI's moderation refused the result, which is billed.";
  const fault = [error, error instanceof Error && error.cause].find((each) => each instanceof Fault);
  if (!fault) return UNEXPLAINED;
  const status = fault.status ? `HTTP ${fault.status}. ` : "";
  const unexpected = fault.kind === "rejected" || fault.kind === "failed";
  return `${status}${fault.text}${unexpected ? " Update xai-oauth, and report this if it stays." : ""}`;
}

/** Runs one step, which may return a note on what it saw. */
export async function attempt(name: string, signal: AbortSignal, step: () => Promise<unknown>): Promise<Finding> {
  if (signal.aborted) return skipped(name, "You stopped the check.");
  try {
    const note = await step();
    return { name, state: "works", note: typeof note === "string" ? note : undefined };
  } catch (error) {
    if (signal.aborted as boolean) return skipped(name, "You stopped it midway. A paid request may still be billed.");
    return { ...failed(name, describeFailure(error)), cause: error instanceof Fault ? error.kind : undefined };
  }
}

export const skipped = (name: string, note: string): Finding => ({ name, state: "skipped", note });
export const failed = (name: string, note: string): Finding => ({ name, state: "fails", note });

export function formatFinding({ name, state, note }: Finding): string {
  return `- ${name}: ${state === "fails" ? "FAILS" : state}.${note ? ` ${note}` : ""}`;
}
