import { setTimeout as sleep } from "node:timers/promises";
import { readFields } from "../api/bounded.ts";
import { detailOf, Fault } from "../api/faults.ts";
import { type Fields, fieldsOf, numberOf, parseFields, stringOf } from "../api/json.ts";
import type { Call } from "./call.ts";
import { isModerated, mayPass, mentionsModeration, ModerationError } from "./media-faults.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const TIMEOUT_MS = 600_000;

/** How a job ended. `usage` is xAI's own, and `billed` says whether the list price counts in its absence. */
export type FinishedVideo = { usage?: unknown; billed: boolean } & ({ link: string } | { failure: Error });

const moderated = (usage?: unknown): FinishedVideo => ({
  usage,
  billed: true,
  failure: new ModerationError("video"),
});
export const expired = (usage?: unknown): FinishedVideo & { failure: Error } => ({
  usage,
  billed: true,
  failure: new Error("The video has expired at xAI."),
});

/** Undefined while the job runs. */
function readEnding(call: Call, job: Fields): FinishedVideo | undefined {
  const { status, usage } = job;
  if (status === "expired") return expired(usage);
  if (status === "done") {
    const link = stringOf(fieldsOf(job.video).url);
    return link ? { usage, billed: true, link } : moderated(usage);
  }
  if (status !== "failed") return undefined;
  if (mentionsModeration(JSON.stringify([job.code, job.error]))) return moderated(usage);
  return { usage, billed: false, failure: new Fault("failed", detailOf(job, call.client.secrets)) };
}

async function askOnce(call: Call, requestId: string): Promise<FinishedVideo | undefined> {
  try {
    const path = `/videos/${encodeURIComponent(requestId)}`;
    const response = await call.client.send(call.media, path, { signal: call.signal });
    // A 202 means pending, and may have no body.
    const job = response.status === 202 ? (parseFields(await response.text()) ?? {}) : await readFields(response);
    const [ending, percent] = [readEnding(call, job), numberOf(job.progress)];
    if (!ending) call.progress(percent === undefined ? "Making the video…" : `Making the video… ${percent}%`);
    return ending;
  } catch (error) {
    if (isModerated(error)) return moderated(error.usage);
    throw error;
  }
}

/** Asks until the job ends. Throws, with the job still open, on a cancel, a lasting fault, or after ten minutes. */
export async function waitForVideo(call: Call, requestId: string): Promise<FinishedVideo> {
  const deadline = Date.now() + TIMEOUT_MS;
  for (let pause = FIRST_PAUSE_MS; Date.now() < deadline; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    let wait = pause;
    try {
      const ending = await askOnce(call, requestId);
      if (ending) return ending;
    } catch (error) {
      if (error instanceof Fault) wait = Math.max(pause, error.retryAfterMs ?? 0);
      // A job that has just been made may not be known everywhere at xAI yet.
      const isNotKnownYet = error instanceof Fault && error.status === 404 && pause < LONGEST_PAUSE_MS;
      if (!(mayPass(error) || isNotKnownYet) || Date.now() + wait >= deadline) throw error;
      call.progress("xAI did not say how the video is doing. Still waiting…");
    }
    await sleep(wait, undefined, { signal: call.signal });
  }
  throw new Error("The video is not ready after 10 minutes.");
}
