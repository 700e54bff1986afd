import { Fault, type FaultKind } from "../api/faults.ts";

/** Wider than `Fault.passing`: a gateway's page or a garbled reply says nothing about the result. */
const PASSING: FaultKind[] = ["outage", "unreachable", "slow", "cut", "throttled", "html", "malformed"];

/** Whether asking again for a result that is paid for may still bring it. */
export function mayPass(error: unknown): boolean {
  return error instanceof Fault && PASSING.includes(error.kind);
}

export const mentionsModeration = (words: string): boolean => /content[ _-]moderat/i.test(words);

/** Moderation judges the finished image or video, so xAI bills what it refuses. */
export function isModerated(error: unknown): error is Fault {
  return error instanceof Fault && mentionsModeration([error.code, error.detail].join(" "));
}

/** Its wording is fixed, so a report may hold it. */
export class ModerationError extends Error {
  constructor(kind: "image" | "video") {
    super(
      `xAI's moderation refused the ${kind}, which is billed all the same. Change the prompt or the input before you ask again.`,
    );
  }
}
