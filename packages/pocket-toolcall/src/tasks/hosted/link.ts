// What the Pi that starts a task, the host and the hosted Pi tell each other. It all goes over Node's IPC channels,
// so no message or setting shows in a list of processes.
import type { RpcExtensionUIRequest, RpcExtensionUIResponse } from "@earendil-works/pi-coding-agent";
import type { StartResult } from "../../protocol/tasks.ts";
import type { TaskSettings } from "../records.ts";

const HOSTED = Symbol.for("pi-consort:pocket-hosted:1");
export const HOSTED_VARIABLE = "PI_CONSORT_POCKET_HOSTED";

export interface Setup extends Pick<TaskSettings, "mode" | "sandbox"> {
  taskId?: string | undefined;
  /** Whether Pi is to read the task's first message, if no Pi has. */
  sendsMessage?: boolean | undefined;
}

/** From the starting Pi to the host. The host's only answer is a `StartResult`. */
export interface Launch {
  file: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  setup: Setup;
}

export type ToPi =
  | { type: "setup"; setup: Setup }
  | RpcExtensionUIRequest
  | { type: "extension_error"; extensionPath: string; error: string };

export type ToHost =
  | { type: "hello" }
  | { type: "quit" }
  | { type: "started"; result: StartResult }
  | RpcExtensionUIResponse;

/** What a hosted Pi keeps from session to session. */
export interface Hosting {
  taskId?: string | undefined;
}

/** Undefined in any other Pi. The variable is taken out of the environment, so that no command inherits it. */
export function findHosting(): Hosting | undefined {
  const shared = globalThis as { [HOSTED]?: Hosting };
  if (process.env[HOSTED_VARIABLE] && process.send) shared[HOSTED] ??= {};
  Reflect.deleteProperty(process.env, HOSTED_VARIABLE);
  return shared[HOSTED];
}

/** If the host has gone, Pi's input has ended too, and it is about to quit. */
export const tellHost = (message: ToHost): void => void process.send?.(message, () => undefined);
