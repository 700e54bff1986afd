import type { ExecOptions, ExecResult } from "@earendil-works/pi-coding-agent";
import { execa } from "execa";

/** How long the output may stay open after the program has ended. What it started may hold it for ever. */
const LAST_OUTPUT_MS = 500;

/** `pi.exec` for a `.cmd` or `.bat` file, which Pi can't start. The arguments stay text. */
export async function runBatchFile(file: string, args: string[], options: ExecOptions): Promise<ExecResult> {
  const { signal, ...limits } = options;
  const child = execa(file, args, {
    ...limits,
    cancelSignal: signal,
    killDescendants: true,
    cleanup: false,
    stdin: "ignore",
    reject: false,
  });
  const closeOutput = (): void => [child.stdout, child.stderr].forEach((stream) => stream.destroy());
  child.nodeChildProcess.once("exit", () => setTimeout(closeOutput, LAST_OUTPUT_MS).unref());
  const { stdout, stderr, exitCode = 1, timedOut, isCanceled, isMaxBuffer } = await child;
  return { stdout, stderr, code: exitCode, killed: timedOut || isCanceled || isMaxBuffer, truncated: isMaxBuffer };
}
