// How a call ended, as the library gives it. The session model decides it.
import { describeCall } from "@pi-consort/session-model/call";
import { isWholeFile } from "@pi-consort/session-model/changes/patch";
import { joinText, readContent, readResult } from "@pi-consort/session-model/content";
import type { Call, CallResult } from "./types.ts";

export interface Outcome {
  /** `stopped` is an error that the user caused, by stopping or denying the call. */
  status: "done" | "failed" | "stopped";
  /** Such as `12 lines`, `+3 −1` or `exit 2`. */
  text: string;
  exitCode?: number;
  added?: number;
  removed?: number;
}

export function resultText({ content = [] }: CallResult): string {
  return joinText(readContent(content));
}

/** How a finished call went, in a few words. A count that Pi's own limits cut short has a `+`. */
export function outcomeOf({ name, args }: Call, result: CallResult): Outcome {
  const call = describeCall({ id: "", name, args, result: readResult(result, Boolean(result.isError)) });
  const { status, outcome = "", exitCode, change } = call;
  return {
    status: status === "done" || status === "failed" ? status : "stopped",
    text: outcome,
    ...(exitCode !== undefined && { exitCode }),
    ...(change && { added: change.added }),
    ...(change && !isWholeFile(change) && { removed: change.removed }),
  };
}
