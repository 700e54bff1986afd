import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf } from "@pi-consort/session-model/text";
import { MIB, SMALL } from "../api/bounded.ts";
import { Fault } from "../api/faults.ts";
import { type Fields, numberOf, parseFields, stringOf } from "../api/json.ts";
import { filesDir } from "../state.ts";
import { type Call, type Result, throttleNotice } from "./call.ts";
import { usageOf } from "./cost.ts";
import type { Arguments } from "./definitions.ts";
import { download, DownloadRefused, saveFile } from "./files.ts";
import { pictureOf } from "./input-image.ts";
import { isModerated, ModerationError } from "./media-faults.ts";
import { JOB_SUFFIX } from "./video-jobs.ts";
import { expired, type FinishedVideo, waitForVideo } from "./video-status.ts";

export const VIDEO_MODEL = "grok-imagine-video-1.5";
const DOLLARS_A_SECOND = { "480p": 0.08, "720p": 0.14 };
/** The request carries the picture. */
const START_BOUNDS = { ...SMALL, timeoutMs: 300_000 };
const GIVE_UP_AFTER_MS = 24 * 60 * 60_000;

interface VideoRequest {
  prompt: string | undefined;
  image: { url: string };
  duration: number;
  resolution: keyof typeof DOLLARS_A_SECOND;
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
  const jobFile = join(filesDir(call.ctx), createHash("sha256").update(body).digest("hex").slice(0, 24) + JOB_SUFFIX);
  if (!existsSync(jobFile)) {
    await mkdir(dirname(jobFile), { recursive: true });
    call.progress("Starting the video…");
    // Cutting this request would lose the id of a job that is billed.
    const request = {
      body,
      bounds: START_BOUNDS,
      onThrottle: throttleNotice(call),
      signal: call.signal,
      finishes: true,
    };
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
