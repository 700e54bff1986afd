import type { ChildProcessByStdio } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import spawn from "cross-spawn";
import { type LaunchOptions, prepareLaunch } from "./launch.ts";
import type { ScriptedModel } from "./model.ts";
import type { Sandbox } from "./sandbox.ts";

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end, with no input. On Windows it may be a `.cmd` file, or a script with a `#!` line. */
export async function run(
  command: string,
  args: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<Finished> {
  const child = spawn(command, args, {
    ...options,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 110_000,
  }) as ChildProcessByStdio<null, Readable, Readable>;
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: child.exitCode, stdout, stderr };
}

/** Gives a program's output, or throws with it. */
export async function runOrThrow(...[command, args, options]: Parameters<typeof run>): Promise<string> {
  const { code, stdout, stderr } = await run(command, args, options);
  if (code !== 0) throw new Error(`${[command, ...args].join(" ")} failed:\n${stdout}\n${stderr}`);
  return stdout;
}

/** Runs Pi in print mode, or in JSON mode if `args` has `--mode json`. */
export async function runPrint(
  sandbox: Sandbox,
  prompts: string[],
  options: LaunchOptions = {},
): Promise<Finished & { model: ScriptedModel }> {
  const { args, env, model } = await prepareLaunch(sandbox, options, []);
  return { ...(await run(process.execPath, [...args, "-p", ...prompts], { cwd: sandbox.cwd, env })), model };
}
