// Keeps this Pi out of a session that another has open. Each would append to its own idea of the last entry, and one's
// turns would drop out of the conversation. It runs in every Pi, shared or not.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { on, SESSION_TAKEN_CHANNEL } from "@pi-consort/contracts";
import { tell } from "@pi-consort/kit/commands/report";
import { plainText } from "@pi-consort/session-model/text";
import { claimSession, findHolder, type Holder, holdsAnySession, releaseSession } from "./session-lock.ts";

function explainRefusal({ pid, hasTerminal }: Holder, sessionFile: string): string {
  const advice = hasTerminal
    ? "Go on in its terminal, or quit it first."
    : "If it is an editor's, close the session there. If it is a task, /pocket tasks in any Pi continues it.";
  return `Another Pi (process ${pid}) has that session open. ${advice}\nFor a copy: pi --fork "${sessionFile}"`;
}

/** A Pi must still start where its agent directory is read-only or hidden, as in a sandbox. */
function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Pi can't be made to open another session in place of the one that it starts with, so it quits. */
function quit(ctx: ExtensionContext, reason: string): void {
  // A program that embeds Pi, or a Pi that runs this session as a subagent, must live on.
  const ownsProcess = /^pi(-rpc)?$/.test(process.title) && !attempt(holdsAnySession);
  if (ctx.hasUI || !ownsProcess) tell(ctx, reason, "error");
  if (!ownsProcess) return;
  // By then the terminal is the shell's again.
  process.once("exit", () => {
    process.stderr.write(`${plainText(reason)}\n`);
    process.exitCode = 1;
  });
  // Print mode ignores a shutdown, and would print the other Pi's last answer as its own.
  if (ctx.hasUI) ctx.shutdown();
  else process.exit();
}

export function guardSessions(pi: ExtensionAPI): void {
  let refusal: string | undefined;
  let triedFile: string | undefined;

  /** Gives the reason if the session is another Pi's. An extension that loads earlier may be the first to ask. */
  function claim(ctx: ExtensionContext): string | undefined {
    const file = ctx.sessionManager.getSessionFile();
    if (!file || file === triedFile) return refusal;
    triedFile = file;
    const holder = attempt(() => claimSession(file, ctx.mode === "tui"));
    return (refusal = holder && explainRefusal(holder, file));
  }

  on(pi.events, SESSION_TAKEN_CHANNEL, (query) => (claim(query.ctx as ExtensionContext) ? query.taken() : undefined));
  pi.on("session_start", (_event, ctx) => {
    const reason = claim(ctx);
    if (reason) quit(ctx, reason);
  });
  // A prompt from the command line comes before the shutdown does.
  pi.on("input", (_event, ctx) => {
    if (!refusal) return { action: "continue" };
    tell(ctx, refusal, "error");
    return { action: "handled" };
  });
  pi.on("session_before_switch", ({ targetSessionFile: file }, ctx) => {
    const holder = file === undefined ? undefined : attempt(() => findHolder(file));
    if (!file || !holder || holder.pid === process.pid) return undefined;
    tell(ctx, explainRefusal(holder, file), "error");
    return { cancel: true };
  });
  pi.on("session_shutdown", ({ reason, targetSessionFile }, ctx) => {
    const file = ctx.sessionManager.getSessionFile();
    if (file && reason !== "reload" && file !== targetSessionFile) attempt(() => releaseSession(file));
  });
}
