import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { canShowPicker } from "@pi-consort/kit/editor";
import { pick } from "@pi-consort/kit/picker";
import { withProgress } from "@pi-consort/kit/progress";
import { report, type Report } from "@pi-consort/kit/report";
import { count, messageOf, oneLine } from "@pi-consort/kit/text";
import { usage, withUsage } from "@pi-consort/kit/usage";
import { isXai, NEEDS_XAI_MODEL, type XaiSession } from "../state.ts";
import { TOOL_NAMES, TOOLS } from "../tools/definitions.ts";
import { waitingJobs } from "../tools/video-jobs.ts";
import { isOn, status, switchTools } from "./switches.ts";

const SYNTAX = "/xai-tools [status | enable TOOL… | disable TOOL… | videos]";

export async function openPicker(session: XaiSession, ctx: ExtensionContext): Promise<void> {
  await pick(ctx, {
    title: "xAI's paid tools, for this session",
    load: () =>
      TOOL_NAMES.map((key) => ({ key, label: TOOLS[key].label, hint: TOOLS[key].price, checked: isOn(session, key) })),
    toggle({ key, checked }) {
      const { level, text } = switchTools(session, [key], !checked);
      if (level === "error") throw new Error(text);
    },
  });
}

async function collectVideos({ settings, ended }: XaiSession, ctx: ExtensionContext): Promise<Report> {
  const jobs = waitingJobs(ctx);
  if (jobs.length === 0) return { text: "No video is waiting." };
  if (!isXai(ctx.model)) return { text: NEEDS_XAI_MODEL, level: "error" };
  const [{ connect }, { collectVideo }] = await Promise.all([
    import("../api/connection.ts"),
    import("../tools/video.ts"),
  ]);
  const outcomes = await withProgress(ctx, "Waiting for xAI's videos…", ended, (signal) =>
    Promise.allSettled(
      jobs.map(async (job) =>
        collectVideo({ ...(await connect(settings, ctx)), ctx, signal, progress: () => undefined }, job),
      ),
    ),
  );
  const saved = outcomes.filter((outcome) => outcome.status === "fulfilled").length;
  return {
    text: `Saved ${saved} of ${count(jobs.length, "video")}.`,
    detail: outcomes.map((outcome) => ("value" in outcome ? outcome.value : messageOf(outcome.reason))).join("\n"),
    level: saved === jobs.length ? "info" : "warning",
  };
}

export async function runToolsCommand(session: XaiSession, args: string, ctx: ExtensionContext): Promise<void> {
  const line = oneLine(args).toLowerCase();
  const [verb, ...targets] = line.split(/[ ,]+/).filter(Boolean);
  if (line === "" && canShowPicker(session.pi, ctx) && isXai(ctx.model)) return openPicker(session, ctx);
  let answer = usage(SYNTAX, line);
  if (line === "") answer = withUsage(status(session), SYNTAX);
  else if (line === "status") answer = status(session);
  else if (verb === "enable" || verb === "disable") answer = switchTools(session, targets, verb === "enable");
  else if (line === "videos") answer = await collectVideos(session, ctx);
  if (!session.ended.aborted) report(session.pi, ctx, answer);
}
