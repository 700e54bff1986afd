import { join } from "node:path";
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
