import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import type { SessionMode } from "../mode.ts";
import type { Store } from "../store/index.ts";

export interface CommandContext {
  pi: ExtensionAPI;
  ctx: ExtensionCommandContext;
  mode: SessionMode;
  store: Store;
}
