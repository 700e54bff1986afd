// Marks each place where control passes between us and a module, so that a stray error can be traced to it.
import { isRecord } from "@pi-consort/session-model/record";
import type { Pocket } from "../types.ts";
import { importAsModule, type OnStrayError, runAsHost, runAsModule } from "./stray-errors.ts";

/** Anything but a function is given back as it is, for the library to check. */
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
