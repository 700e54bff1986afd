import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { recordEndings } from "./endings.ts";
import { reportGateDialogs } from "./gate-dialogs.ts";
import { recordOverwrites } from "./overwrites.ts";
import { recordRewrites } from "./rewrites.ts";
import { keepRunningMark } from "./running-mark.ts";
import type { StartListener } from "./start-listener.ts";

export { recordCompactionFailure } from "./compaction.ts";

/** Returns what to call when a call starts, because the first call has already done so. It changes no call or result. */
export function startRecorder(pi: ExtensionAPI): StartListener {
  recordEndings(pi);
  const listeners = [keepRunningMark(pi), recordOverwrites(pi), recordRewrites(pi), reportGateDialogs(pi)];
  return (event, ctx) => listeners.forEach((listener) => listener(event, ctx));
}
