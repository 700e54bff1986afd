import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { withProgress } from "@pi-consort/kit/terminal/progress";
import type { Report } from "@pi-consort/kit/commands/report";
import { count, messageOf } from "@pi-consort/session-model/text";
import { connect } from "../api/connection.ts";
import { isXai, NEEDS_XAI_MODEL, waitingJobs, type XaiSession } from "../state.ts";
import { collectVideo, VIDEO_MODEL } from "../tools/video.ts";
import { runPaidCall } from "./paid-call.ts";

export async function collectVideos(session: XaiSession, ctx: ExtensionContext): Promise<Report> {
  const jobs = waitingJobs(ctx);
  if (jobs.length === 0) return { text: "No video is waiting." };
  if (!isXai(ctx.model)) return { text: NEEDS_XAI_MODEL, level: "error" };
  const collect = async (job: string, signal: AbortSignal): Promise<string> => {
    const connection = await connect(session.settings, ctx);
    return runPaidCall({ session, ctx, connection, signal }, VIDEO_MODEL, (call) => collectVideo(call, job));
  };
  const outcomes = await withProgress(ctx, "Waiting for xAI's videos…", session.ended, (signal) =>
    Promise.allSettled(jobs.map((job) => collect(job, signal))),
  );
  const saved = outcomes.filter((outcome) => outcome.status === "fulfilled").length;
  return {
    text: `Saved ${saved} of ${count(jobs.length, "video")}.`,
    detail: outcomes.map((outcome) => ("value" in outcome ? outcome.value : messageOf(outcome.reason))).join("\n"),
    level: saved === jobs.length ? "info" : "warning",
  };
}
