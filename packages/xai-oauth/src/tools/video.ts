import { hash } from "node:crypto";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@pi-consort/session-model/text";
import { MIB, readFields, SMALL } from "../api/bounded.ts";
import { detailOf, Fault } from "../api/faults.ts";
import { type Fields, fieldsOf, numberOf, parseFields, stringOf } from "../api/json.ts";
import { filesDir, JOB_SUFFIX } from "../state.ts";
import { type Call, paidRequest, type Result } from "./call.ts";
import { usageOf } from "./cost.ts";
import type { Arguments } from "./definitions.ts";
import { download, DownloadRefused, saveFile } from "./files.ts";
import { pictureOf } from "./input-image.ts";
import { isModerated, mayPass, mentionsModeration, ModerationError } from "./media-faults.ts";

export const VIDEO_MODEL = "grok-imagine-video-1.5";
const DOLLARS_A_SECOND = { "480p": 0.08, "720p": 0.14 };
/** The request carries the picture. */
const START_BOUNDS = { ...SMALL, timeoutMs: 300_000 };
const GIVE_UP_AFTER_MS = 24 * 60 * 60_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const TIMEOUT_MS = 600_000;

interface VideoRequest {
  prompt: string | undefined;
  image: { url: string };
  duration: number;
  resolution: keyof typeof DOLLARS_A_SECOND;
}

/** How a job ended. `usage` is xAI's own, and `billed` says whether the list price counts in its absence. */
type FinishedVideo = { usage?: unknown; billed: boolean } & ({ link: string } | { failure: Error });

const moderated = (usage?: unknown): FinishedVideo => ({
  usage,
  billed: true,
  failure: new ModerationError("video"),
});
const expired = (usage?: unknown): FinishedVideo & { failure: Error } => ({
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
async function waitForVideo(call: Call, requestId: string): Promise<FinishedVideo> {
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

const readJob = (jobFile: string): Fields => parseFields(readFileSync(jobFile, "utf8")) ?? {};

/** Counts a job's cost once, even if its download takes several calls or two callers wait for it. */
function countCost(call: Call, jobFile: string, { usage, billed }: FinishedVideo): void {
  const job = existsSync(jobFile) ? readJob(jobFile) : undefined;
  if (!job || job.counted) return;
  call.usage = usageOf(usage, { dollars: billed ? (numberOf(job.dollars) ?? 0) : 0 });
  writeFileSync(jobFile, JSON.stringify({ ...job, counted: true }));
}

/** xAI has dropped a job or its file for good if it still doesn't have it a day later. */
function isGone(error: unknown, jobFile: string): boolean {
  const isMissing = error instanceof DownloadRefused || (error instanceof Fault && error.status === 404);
  const writtenAt = statSync(jobFile, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  return isMissing && Date.now() - writtenAt > GIVE_UP_AFTER_MS;
}

async function saveVideo(call: Call, link: string): Promise<string> {
  const video = await download(call, link, 256 * MIB);
  if (video.toString("latin1", 4, 8) !== "ftyp") throw new Error("The download is not an MP4 video.");
  return saveFile(call.ctx, "video", "mp4", video);
}

async function endJob(call: Call, jobFile: string, finished: FinishedVideo, outcome: string | Error): Promise<string> {
  countCost(call, jobFile, finished);
  await rm(jobFile, { force: true });
  if (outcome instanceof Error) throw outcome;
  return outcome;
}

/** Waits for a job and saves its video. The job's file goes only when nothing is left to collect. */
export async function collectVideo(call: Call, jobFile: string): Promise<string> {
  const requestId = stringOf(readJob(jobFile).requestId);
  if (!requestId) throw new Error(`${jobFile} is damaged. Delete it to start the video again.`);
  let finished: FinishedVideo | undefined;
  let outcome: string | Error;
  try {
    finished = await waitForVideo(call, requestId);
    outcome = "link" in finished ? await saveVideo(call, finished.link) : finished.failure;
  } catch (error) {
    if (isGone(error, jobFile)) return endJob(call, jobFile, expired(finished?.usage), expired().failure);
    // A session that is ending can't record a cost, so a stop leaves that to the next caller.
    if (finished && !call.signal.aborted) countCost(call, jobFile, finished);
    const reason = call.signal.aborted ? "Stopped waiting." : messageOf(error);
    const next = `The job is kept: the same call, or /xai-tools videos, collects it without paying again. To give it up, delete ${jobFile}`;
    throw new Error(`${reason} ${next}`, { cause: error });
  }
  return endJob(call, jobFile, finished, outcome);
}

/** Starts a job, unless the same one is waiting, and returns the path of its video. */
export async function makeVideo(call: Call, { prompt, image, duration, resolution }: VideoRequest): Promise<string> {
  const body = JSON.stringify({ model: VIDEO_MODEL, prompt, image, duration, resolution });
  const jobFile = join(filesDir(call.ctx), hash("sha256", body).slice(0, 24) + JOB_SUFFIX);
  if (!existsSync(jobFile)) {
    await mkdir(dirname(jobFile), { recursive: true });
    call.progress("Starting the video…");
    // Cutting this request would lose the id of a job that is billed.
    const request = { ...paidRequest(call, body, START_BOUNDS), finishes: true };
    const dollars = duration * DOLLARS_A_SECOND[resolution];
    const started = await call.client.json(call.media, "/videos/generations", request).catch((error: unknown) => {
      if (!isModerated(error)) throw error;
      call.usage = usageOf(error.usage, { dollars });
      throw new ModerationError("video");
    });
    const requestId = stringOf(started.request_id);
    if (!requestId) throw new Fault("malformed");
    await writeFile(jobFile, JSON.stringify({ requestId, dollars }));
  }
  return collectVideo(call, jobFile);
}

export async function imageToVideo(call: Call, args: Arguments<"xai_image_to_video">): Promise<Result> {
  const { prompt, duration = 6, resolution = "480p" } = args;
  const image = await pictureOf(call.ctx.cwd, args.image);
  const path = await makeVideo(call, { prompt, image, duration, resolution });
  return { content: [{ type: "text", text: `Saved ${path}` }], details: { files: [path] } };
}
