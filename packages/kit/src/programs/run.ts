// Starts and ends programs where `pi.exec` can't. On Windows only cmd.exe runs a `.cmd` file, and cross-spawn quotes
// the arguments for it so that they stay text.
import { type ChildProcess, execFile } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { ExecResult } from "@earendil-works/pi-coding-agent";
import spawn from "cross-spawn";
import { isWindows } from "../files/path-spelling.ts";

export { spawn };

export interface RunOptions {
  cwd: string;
  timeout: number;
  /** In bytes, for both outputs together. */
  maxBuffer: number;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

/** How long the output may stay open after the program has ended. What it started may hold it for ever. */
const LAST_OUTPUT_MS = 500;

/** Ends a program at once. On Windows that takes what it started too, since a `.cmd` file is only a wrapper. */
export function killProgram(child: ChildProcess): void {
  if (child.exitCode !== null || child.signalCode !== null) return;
  if (!isWindows()) return void child.kill("SIGKILL");
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  execFile(taskkill, ["/F", "/T", "/PID", String(child.pid)], { windowsHide: true }, () => child.kill());
}

/** Runs a file that `findProgram` gave. Throws if it can't start, as for a line break in a `.cmd` file's argument. */
export async function runProgram(file: string, args: readonly string[], options: RunOptions): Promise<ExecResult> {
  const { cwd, env, timeout, maxBuffer, signal } = options;
  const child = spawn(file, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], windowsHide: true });
  const state = { killed: false, truncated: false, room: maxBuffer };
  const stop = (): void => {
    if (!state.killed) killProgram(child);
    state.killed = true;
  };
  const outputs = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream?.on("data", (chunk: Buffer) => {
      if (state.truncated) return;
      chunks.push(chunk.subarray(0, state.room));
      state.room -= chunk.length;
      state.truncated = state.room < 0;
      if (state.truncated) stop();
    });
    return chunks;
  });
  let timer = setTimeout(stop, timeout);
  child.once("exit", () => {
    clearTimeout(timer);
    timer = setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), LAST_OUTPUT_MS);
  });
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  try {
    await once(child, "close");
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
  const [stdout = "", stderr = ""] = outputs.map((chunks) => Buffer.concat(chunks).toString());
  return { stdout, stderr, code: child.exitCode ?? 1, killed: state.killed, truncated: state.truncated };
}
