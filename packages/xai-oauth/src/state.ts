import { join } from "node:path";
import { existsSync, readdirSync } from "node:fs";
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import type { Toolset } from "@pi-consort/tool-masking";
import { PROVIDER_ID, type Settings } from "./settings.ts";
import type { ToolName } from "./tools/definitions.ts";

export interface XaiSession {
  pi: ExtensionAPI;
  settings: Settings;
  toolsets: Map<ToolName, Toolset>;
  /** From the session's start. Its `model` is always the current one. */
  ctx?: ExtensionContext;
  ended: AbortSignal;
  /** Present while the usage footer is on. */
  footer?: { userId: string; askedAt: number };
}

export const NEEDS_XAI_MODEL = "An xAI model must be active. Choose one, or first sign in with /login xai-auth.";

export function isXai<Model extends { provider: string }>(model: Model | undefined): model is Model {
  return model?.provider === PROVIDER_ID || model?.provider === "xai";
}

/** Beside the project's transcripts. */
export function filesDir(ctx: ExtensionContext): string {
  return join(ctx.sessionManager.getSessionDir() || getAgentDir(), "xai-files");
}

export const JOB_SUFFIX = ".video-job.json";

/** The files of the jobs that were paid for and not yet collected. */
export function waitingJobs(ctx: ExtensionContext): string[] {
  const folder = filesDir(ctx);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(JOB_SUFFIX)).map((name) => join(folder, name));
}
