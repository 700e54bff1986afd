import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type ExecResult, type ExtensionCommandContext, truncateTail } from "@earendil-works/pi-coding-agent";
import { ask } from "@pi-consort/kit/prompts/ask";
import { findProgram, isBatchFile } from "@pi-consort/kit/programs/find";
import { expandPath } from "@pi-consort/kit/files/path-spelling";
import { withProgress } from "@pi-consort/kit/terminal/progress";
import { report } from "@pi-consort/kit/commands/report";
import { count, plainText, quoted } from "@pi-consort/session-model/text";
import { isMissingProgram } from "../pi-workarounds/missing-program.ts";
import { type ActionOf, DEFAULT_SHELL_TIMEOUT_MS } from "../schema.ts";
import type { MenuSession } from "../session.ts";

const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;
const SHOWN = { maxLines: 20, maxBytes: 4096 };
const NOT_FOUND = [
  "the program was not found",
  'No shell is involved: "command" is the program alone, and its arguments go in "args".',
] as const;
const HAS_LINE_BREAK = ["an argument has a line break", "Windows can't pass one to a .cmd or .bat file."] as const;

/** Quoted wherever a word could be misread, so that what is shown is what runs. */
const exactly = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : quoted(word));

function lastLines(output: string): string[] {
  const { content, truncated, totalLines } = truncateTail(output.trimEnd(), SHOWN);
  return [truncated ? `… the end of ${count(totalLines, "line")}:` : "", plainText(content)].filter(Boolean);
}

function describeExit({ code, killed, truncated }: ExecResult, timeoutMs: number): string {
  if (truncated) return "The command was stopped: it wrote more than 8 MiB.";
  if (killed) return `The command was stopped after ${timeoutMs / 1000} s.`;
  return code === 0 ? "The command finished." : `The command failed with exit code ${code}.`;
}

export async function runShell(
  { pi, ended }: MenuSession,
  { command, args = [], cwd: folder = ".", timeoutMs = DEFAULT_SHELL_TIMEOUT_MS, confirm = true }: ActionOf<"shell">,
  ctx: ExtensionCommandContext,
): Promise<void> {
  const cwd = resolve(ctx.cwd, expandPath(folder));
  const line = `$ ${[command, ...args].map(exactly).join(" ")}`;
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    return report(pi, ctx, {
      text: "The command did not run: its cwd is no folder.",
      detail: exactly(cwd),
      level: "error",
    });
  }
  if (confirm) {
    const outcome = await ask(pi, ctx, {
      kind: "confirmation",
      requested: true,
      title: "Run this command?",
      preview: { format: "command", text: `${line}\nin ${exactly(cwd)}` },
      confirmLabel: "run",
    });
    if (outcome.status === "failed") throw outcome.error;
    if (outcome.status !== "answered" || !outcome.answer.confirmed) return;
  }

  const refuse = (reason: string, advice: string): void =>
    report(pi, ctx, { text: `The command did not run: ${reason}.`, detail: `${line}\n${advice}`, level: "error" });
  const program = findProgram(command, cwd);
  if (program === undefined) return refuse(...NOT_FOUND);
  if (isBatchFile(program) && args.some((arg) => /[\r\n]/.test(arg))) return refuse(...HAS_LINE_BREAK);

  const run = isBatchFile(program) ? (await import("./batch-file.ts")).runBatchFile : pi.exec.bind(pi);
  const { result, cancelled } = await withProgress(ctx, `Running ${exactly(command)}…`, ended, async (signal) => ({
    result: await run(program, args, { cwd, timeout: timeoutMs, maxBuffer: MAX_OUTPUT_BYTES, signal }),
    cancelled: signal.aborted,
  }));
  if (ended.aborted) return;

  if (isMissingProgram(program, result)) return refuse(...NOT_FOUND);
  report(pi, ctx, {
    text: cancelled ? "The command was cancelled." : describeExit(result, timeoutMs),
    detail: [line, ...lastLines(result.stdout), ...lastLines(result.stderr)].join("\n"),
    level: result.code === 0 && !result.killed ? "info" : "error",
  });
}
