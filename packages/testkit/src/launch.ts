import { join } from "node:path";
import { ScriptedModel } from "./model.ts";
import type { Sandbox } from "./sandbox.ts";

export interface LaunchOptions {
  /** Entry files, in load order. */
  extensions?: string[];
  args?: string[];
  env?: Record<string, string>;
  /** Default: a new one. */
  model?: ScriptedModel;
}

export interface Launch {
  /** Pi's script and its arguments. */
  args: string[];
  env: Record<string, string>;
  model: ScriptedModel;
}

/** Set by the tests' config. A benchmark has none. */
export const NODE_FLAGS = JSON.parse(process.env.TESTKIT_NODE_FLAGS ?? "[]") as string[];

export async function prepareLaunch(sandbox: Sandbox, options: LaunchOptions, modeArgs: string[]): Promise<Launch> {
  const { extensions = [], args = [], model = new ScriptedModel() } = options;
  const entries = [join(import.meta.dirname, "model-extension.ts"), ...extensions];
  return {
    args: [
      sandbox.piCli,
      ...entries.flatMap((entry) => ["-e", entry]),
      "--model",
      "scripted/one",
      ...modeArgs,
      ...args,
    ],
    env: { ...sandbox.env, ...options.env, SCRIPTED_MODEL_PORT: String(await model.serve(sandbox)) },
    model,
  };
}
