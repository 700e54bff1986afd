import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@pi-consort/kit/text";
import { MIB } from "../api/bounded.ts";
import { detailOf, Fault } from "../api/faults.ts";
import { type Fields, fieldsOf, numberOf, parseFields, stringOf } from "../api/json.ts";
import { filesDir } from "../state.ts";
import { type Call, type Result, throttleNotice } from "./call.ts";
import { usageOf } from "./cost.ts";
import type { Arguments } from "./definitions.ts";
import { download, saveFile } from "./files.ts";
import { pictureOf } from "./input-image.ts";
import { JOB_SUFFIX } from "./video-jobs.ts";

const MODEL = "grok-imagine-video-1.5";
const DOLLARS_A_SECOND = { "480p": 0.08, "720p": 0.14 };
const POLL_MS = 5000;
const PATIENCE_MS = 600_000;

async function poll(call: Call, requestId: string): Promise<Fields> {
  const { client, media, signal } = call;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS, undefined, { signal })) {
    const job = await client
      .json(media, `/videos/${encodeURIComponent(requestId)}`, { signal })
      .catch((error: unknown): Fields => {
        if (error instanceof Fault && error.kind === "rejected" && error.status === 404) return { status: "expired" };
        throw error;
      });
    if (["done", "failed", "expired"].includes(String(job.status))) return job;
    call.progress(`Making the video… ${numberOf(job.progress) ?? 0}%`);
  }
  throw new Error("The video is not ready after 10 minutes.");
}

/** Waits for a job and saves its video. The job's file goes only when nothing is left to collect. */
export async function collectVideo(call: Call, jobFile: string): Promise<string> {
  const stored = parseFields(await readFile(jobFile, "utf8")) ?? {};
  const requestId = stringOf(stored.requestId);
  if (!requestId) throw new Error(`${jobFile} is damaged. Delete it to start the video again.`);
  let job: Fields;
  let path: string | undefined;
  try {
    job = await poll(call, requestId);
    const link = job.status === "done" && stringOf(fieldsOf(job.video).url);
    if (link) {
      const video = await download(call, link, 256 * MIB);
      if (video.toString("latin1", 4, 8) !== "ftyp") throw new Error("The download is not an MP4 video.");
      path = await saveFile(call.ctx, "video", "mp4", video);
    }
  } catch (error) {
    const reason = call.signal.aborted ? "Stopped waiting." : messageOf(error);
    const next = `The job is kept: the same call, or /xai-tools videos, collects it without paying again. To give it up, delete ${jobFile}`;
    throw new Error(`${reason} ${next}`, { cause: error });
  }
  await rm(jobFile, { force: true });
  call.usage = usageOf(job.usage, { dollars: job.status === "done" ? (numberOf(stored.dollars) ?? 0) : 0 });
  if (path) return path;
  if (job.status === "failed") throw new Fault("failed", detailOf(job, call.client.secrets));
  throw new Error(job.status === "done" ? "xAI's moderation withheld the video." : "The video has expired at xAI.");
}

export async function imageToVideo(call: Call, args: Arguments<"xai_image_to_video">): Promise<Result> {
  const { prompt, duration = 6, resolution = "480p" } = args;
  const image = await pictureOf(call.ctx.cwd, args.image);
  const body = JSON.stringify({ model: MODEL, prompt, image, duration, resolution });
  const jobFile = join(filesDir(call.ctx), createHash("sha256").update(body).digest("hex").slice(0, 24) + JOB_SUFFIX);
  if (!existsSync(jobFile)) {
    await mkdir(dirname(jobFile), { recursive: true });
    call.progress("Starting the video…");
    // Cutting this request would lose the id of a job that is billed.
    const request = { body, onThrottle: throttleNotice(call), signal: call.signal, finishes: true };
    const requestId = stringOf((await call.client.json(call.media, "/videos/generations", request)).request_id);
    if (!requestId) throw new Fault("malformed");
    await writeFile(jobFile, JSON.stringify({ requestId, dollars: duration * DOLLARS_A_SECOND[resolution] }));
  }
  const path = await collectVideo(call, jobFile);
  return { content: [{ type: "text", text: `Saved ${path}` }], details: { files: [path] } };
}
