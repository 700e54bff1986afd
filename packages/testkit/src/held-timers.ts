import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { pathToFileURL } from "node:url";
import type { Sandbox } from "./sandbox.ts";

/** Node loads this first in each child. It is plain JavaScript, which costs a child nothing to compile. */
const preload = (heldMs: number, port: number): string => `
import { syncBuiltinESMExports } from "node:module";
import { connect } from "node:net";
import promises from "node:timers/promises";

const NEVER_MS = 2 ** 31 - 1;
const real = { set: setTimeout, clear: clearTimeout, sleep: promises.setTimeout };
const held = new Map();

globalThis.setTimeout = Object.assign((run, ms, ...args) => {
  if (ms !== ${heldMs}) return real.set(run, ms, ...args);
  const timer = real.set(() => {}, NEVER_MS).unref();
  held.set(timer, () => run(...args));
  return timer;
}, real.set);
globalThis.clearTimeout = (timer) => (held.delete(timer), real.clear(timer));
promises.setTimeout = (ms, value, options) => {
  if (ms !== ${heldMs} || options?.signal?.aborted) return real.sleep(ms, value, options);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, value);
    options?.signal?.addEventListener("abort", () => (clearTimeout(timer), reject(options.signal.reason)));
  });
};
syncBuiltinESMExports();

const socket = connect(${port}, "127.0.0.1").unref().on("error", () => {});
// The real timer lets those go first that are already due, and that may set a held one.
socket.on("data", () => real.set(() => {
  const due = [...held.values()];
  held.clear();
  for (const run of due) run();
  setImmediate(() => socket.write(String(due.length)));
}, 1));
`;

export interface HeldTimers {
  /** For the launch of a child. */
  env: Record<string, string>;
  /** Runs the timers that are being held, and gives their number. */
  fire(): Promise<number>;
}

/** In a child and its own children, a timeout of exactly `ms` passes only when the test says so. */
export async function holdTimers(sandbox: Sandbox, ms: number): Promise<HeldTimers> {
  const children = new Set<Socket>();
  const server = createServer((child) => {
    children.add(child.on("error", () => undefined).on("close", () => children.delete(child)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  sandbox.defer(() => void server.close());
  const file = sandbox.write("held-timers.mjs", preload(ms, (server.address() as AddressInfo).port));

  const fireIn = (child: Socket): Promise<number> =>
    new Promise((resolve) => {
      const onClose = (): void => resolve(0);
      child.once("close", onClose).once("data", (count) => {
        child.off("close", onClose);
        resolve(Number(String(count)));
      });
      child.write("fire");
    });
  return {
    env: { NODE_OPTIONS: `${sandbox.env.NODE_OPTIONS ?? ""} --import ${pathToFileURL(file).href}` },
    fire: async () => (await Promise.all([...children].map(fireIn))).reduce((sum, count) => sum + count, 0),
  };
}
