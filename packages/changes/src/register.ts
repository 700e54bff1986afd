import {
  type ExtensionAPI,
  type ExtensionContext,
  type SessionEntry,
  SessionManager,
} from "@earendil-works/pi-coding-agent";
import { CHANGES_CHANNEL, CHANGES_COVERAGE_CHANNEL, on, UNSAVED_TEXT_CHANNEL } from "@pi-consort/contracts";
import { completeWords, shareCompletions } from "@pi-consort/kit/commands/completions";
import { once } from "@pi-consort/kit/extension/once";
import { tell } from "@pi-consort/kit/commands/report";
import { onSupportedPi } from "@pi-consort/kit/extension/supported-pi";
import { CallTracker } from "@pi-consort/kit/pi-workarounds/call-tracker";
import { registerEntryRenderers } from "./entries.ts";
import { CUT_OFF_STATUS, describeCutOff, findLastRecord, listUnendedCalls } from "./entry-types.ts";
import { readParentCalls } from "./parent-calls.ts";
import type { Session } from "./session.ts";
import type { Navigate } from "./undo/rewind.ts";
import { watchForAbsence } from "./user-surface.ts";

const COMMANDS = [
  ["changes", "Review what a turn changed: comment on lines, or revert a file or a hunk"],
  ["undo", "Take back the last turn's changes to the files"],
  ["redo", "Reverse the last undo"],
  ["rewind", "Go back to before one of your messages: the files, the conversation or both"],
] as const;
const WORDS = { all: "Show the whole session", choose: "Open the last plan again" };

function changes(pi: ExtensionAPI): void {
  const parentCalls = readParentCalls();
  let context: ExtensionContext | undefined;
  /** `/rewind` has asked about the files before it moves. */
  let isRewinding = false;
  let loading: Promise<Session> | undefined;
  const load = (ctx: ExtensionContext): Promise<Session> =>
    (loading ??= import("./session.ts").then(({ Session }) => new Session(pi, ctx, calls, parentCalls)));
  const loadCommands = once(() => import("./commands.ts"));
  const isAway = watchForAbsence(pi, () => context);

  /** Not awaited, since Pi must not wait for a dialog as a session starts or moves. */
  function offerToMove(oldBranch: SessionEntry[], ctx: ExtensionContext): void {
    if (!findLastRecord(oldBranch) && !findLastRecord(ctx.sessionManager.getBranch())) return;
    void load(ctx).then(async (session) => (await loadCommands()).offerToMove(session, oldBranch, ctx));
  }

  registerEntryRenderers(pi);
  for (const [name, description] of COMMANDS)
    pi.registerCommand(name, {
      description,
      getArgumentCompletions: name === "changes" ? shareCompletions(pi, name, completeWords(WORDS)) : undefined,
      handler: async (args, ctx) => {
        const session = await load(context ?? ctx);
        const navigate: Navigate = (target) => {
          isRewinding = true;
          return ctx.navigateTree(target).finally(() => (isRewinding = false));
        };
        await (await loadCommands()).runCommand(pi, session, name, args, ctx, { navigate, isAway: isAway() });
      },
    });

  pi.on("session_start", async ({ reason, previousSessionFile }, ctx) => {
    context = ctx;
    if (reason === "fork" && previousSessionFile)
      offerToMove(SessionManager.open(previousSessionFile).getBranch(), ctx);
    const branch = ctx.sessionManager.getBranch();
    const unended = listUnendedCalls(branch);
    if (unended.length > 0) await (await load(ctx)).recover(unended);
    const cutOff = describeCutOff(branch);
    // The terminal shows a notice from here above the whole transcript, where nobody looks.
    if (cutOff && ctx.mode === "tui") ctx.ui.setStatus(CUT_OFF_STATUS, cutOff);
    else if (cutOff) tell(ctx, cutOff, "warning");
  });
  pi.on("session_tree", ({ oldLeafId }, ctx) => {
    if (!isRewinding) offerToMove(oldLeafId ? ctx.sessionManager.getBranch(oldLeafId) : [], ctx);
  });
  pi.on("agent_start", async (_event, ctx) => (await load(ctx)).startRun());
  pi.on("tool_call", async (call, ctx) => (await load(ctx)).beforeCall(call));
  const calls = new CallTracker(pi);
  pi.on("tool_result", async ({ toolCallId, isError }) => (await loading)?.afterCall(toolCallId, isError));
  pi.on("tool_execution_end", async ({ toolCallId }) => (await loading)?.forgetCall(toolCallId));
  pi.on("agent_settled", async () => (await loading)?.endRun());
  pi.on("session_shutdown", async () => (await loading)?.close());

  on(pi.events, CHANGES_CHANNEL, async (request) => {
    if (!context) return request.done({ ok: false, text: "The session has not started yet." });
    const session = await load(context);
    request.done(await (await loadCommands()).answerRequest(session, request));
  });
  on(pi.events, UNSAVED_TEXT_CHANNEL, async ({ path, text }) => (await loading)?.startFrom(path, text));
  on(pi.events, CHANGES_COVERAGE_CHANNEL, async (request) => {
    request.done({ covered: context ? await (await load(context)).listCovered(request.paths) : [] });
  });
}

export default onSupportedPi("changes", changes);
