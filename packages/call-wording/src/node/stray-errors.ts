// In a browser, an error that a module leaves uncaught harms nobody. In Node it would end Pi. This finds out whose
// error it is from the asynchronous context, takes a module's, and leaves every other to Pi as if we were not there.
import { AsyncLocalStorage } from "node:async_hooks";
import { isRecord } from "@pi-consort/session-model/record";
import type { Pocket } from "../types.ts";

export type OnStrayError = (error: unknown) => void;

/** Node runs a module's top level once and never unloads it, so all who load that module share its errors. */
interface TopLevel {
  handlers: WeakRef<OnStrayError>[];
  firstError?: { thrown: unknown };
}

/** Every bundled copy uses the same one, so a change to this interface needs a new key. */
interface Watcher {
  /** Holds the handler of the module whose code is running. */
  storage: AsyncLocalStorage<OnStrayError | undefined>;
  /** By the module's URL. */
  topLevels: Map<string, TopLevel>;
  /** Listens to the process until the returned function is called. */
  hold(): () => void;
}

const WATCHER = Symbol.for("pi-consort.pocket-toolcall.stray-errors.1");

function createWatcher(): Watcher {
  const storage = new AsyncLocalStorage<OnStrayError | undefined>();
  let holders = 0;

  function updateListeners(): void {
    process.off("unhandledRejection", onRejection).off("uncaughtExceptionMonitor", onException);
    if (holders > 0) process.on("unhandledRejection", onRejection).on("uncaughtExceptionMonitor", onException);
  }

  function onRejection(reason: unknown): void {
    const handle = storage.getStore();
    if (handle) return storage.run(undefined, handle, reason);
    if (process.listenerCount("unhandledRejection") > 1) return;
    // Our listener alone kept Node from acting on it, so it is rejected again with no listener there.
    process.off("unhandledRejection", onRejection);
    // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- it must stay the same value
    void Promise.reject(reason);
    setImmediate(updateListeners);
  }

  function onException(error: unknown): void {
    const handle = storage.getStore();
    if (!handle || process.hasUncaughtExceptionCaptureCallback()) return;
    // Node calls this in place of Pi's handler, and only for this one error.
    process.setUncaughtExceptionCaptureCallback(() => {
      process.setUncaughtExceptionCaptureCallback(null);
      storage.run(undefined, handle, error);
    });
  }

  return {
    storage,
    topLevels: new Map(),
    hold() {
      holders++;
      updateListeners();
      return () => {
        holders--;
        // A module's cleanup may just have left a promise to reject.
        setImmediate(updateListeners);
      };
    },
  };
}

function findWatcher(): Watcher {
  return ((globalThis as { [WATCHER]?: Watcher })[WATCHER] ??= createWatcher());
}

/** Keeps modules' stray errors from ending the process, until the returned function is called once. */
export function watchStrayErrors(): () => void {
  return findWatcher().hold();
}

/** Runs a module's code, so that `handle` gets whatever that code, or anything that it starts, leaves uncaught. */
function runAsModule<Result>(handle: OnStrayError, task: () => Result): Result {
  return findWatcher().storage.run(handle, task);
}

/** Imports a module, so that `handle` hears of what its top level leaves uncaught, now or when it first ran. */
function importAsModule(handle: OnStrayError, url: string): Promise<unknown> {
  const { topLevels } = findWatcher();
  const topLevel = topLevels.get(url) ?? { handlers: [] };
  topLevels.set(url, topLevel);
  topLevel.handlers = [...topLevel.handlers.filter((handler) => handler.deref()), new WeakRef(handle)];
  if (topLevel.firstError) handle(topLevel.firstError.thrown);
  const tellAll = (thrown: unknown): void => {
    topLevel.firstError ??= { thrown };
    for (const handler of topLevel.handlers) handler.deref()?.(thrown);
  };
  return runAsModule(tellAll, () => import(/* @vite-ignore */ url));
}

/** Runs our own code that a module has called, whose errors are not the module's. */
function runAsHost<Result>(task: () => Result): Result {
  return findWatcher().storage.run(undefined, task);
}

/** Marks a place where control passes to a module. Anything but a function is left for the library to check. */
function containFunction<Value>(handle: OnStrayError, value: Value): Value {
  if (typeof value !== "function") return value;
  return function (this: unknown, ...args: unknown[]): unknown {
    return runAsModule(handle, (): unknown => value.apply(this, args));
  } as Value;
}

function containSpec<Spec>(handle: OnStrayError, spec: Spec): Spec {
  if (!isRecord(spec)) return spec;
  return Object.fromEntries(Object.entries(spec).map(([key, value]) => [key, containFunction(handle, value)])) as Spec;
}

function containPocket(handle: OnStrayError, pocket: Pocket): Pocket {
  return Object.freeze<Pocket>({
    toolCall(spec) {
      const described = runAsHost(() => pocket.toolCall(containSpec(handle, spec)));
      return Object.freeze({ remove: () => runAsHost(() => described.remove()) });
    },
    onDispose: (cleanup) => runAsHost(() => pocket.onDispose(containFunction(handle, cleanup))),
  });
}

/** Imports a module, and returns exports whose setup, describers and cleanups all run as the module's own code. */
export async function importContained(handle: OnStrayError, url: string): Promise<unknown> {
  const exports = await importAsModule(handle, url);
  if (!isRecord(exports) || typeof exports.default !== "function") return exports;
  const setup = containFunction(handle, exports.default as (pocket: Pocket) => unknown);
  return {
    ...exports,
    default(pocket: Pocket): unknown {
      const given = setup(containPocket(handle, pocket));
      if (given instanceof Promise) return given.then((cleanup: unknown) => containFunction(handle, cleanup));
      return containFunction(handle, given);
    },
  };
}
