// Preloaded into Pi. On SIGUSR2 it writes what the process still holds to ../held.json.
import { createHook } from "node:async_hooks";
import { EventEmitter } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { Server, Socket } from "node:net";
import { getHeapSpaceStatistics } from "node:v8";

export interface Held {
  listeners: number;
  timers: number;
  sockets: number;
  /** In MiB. */
  heap: number;
}

const emitters = new Set<WeakRef<EventEmitter>>();
const known = new WeakSet<EventEmitter>();
// eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its emitter
const { on } = EventEmitter.prototype;
EventEmitter.prototype.on = EventEmitter.prototype.addListener = function (this: EventEmitter, name, listener) {
  if (!known.has(this)) emitters.add(new WeakRef(this));
  known.add(this);
  return on.call(this, name, listener);
};

const timers = new Set<number>();
createHook({
  init: (id, type) => void (type === "Timeout" && timers.add(id)),
  destroy: (id) => void timers.delete(id),
}).enable();

const isOpen = (emitter: EventEmitter): boolean =>
  emitter instanceof Socket ? !emitter.destroyed : emitter instanceof Server && emitter.listening;

/** Without machine code and bytecode, which V8 adds and drops as it sees fit. */
function heapOfData(): number {
  const spaces = getHeapSpaceStatistics().filter(({ space_name }) => !/code|trusted/.test(space_name));
  return spaces.reduce((sum, { space_used_size }) => sum + space_used_size, 0) / 2 ** 20;
}

const collectGarbage = (): void => globalThis.gc?.({ type: "major", execution: "sync", flavor: "last-resort" });

function report(): void {
  collectGarbage();
  for (const reference of emitters) if (!reference.deref()) emitters.delete(reference);
  // Those references, hundreds for each round, are this probe's own garbage.
  collectGarbage();
  const alive = [...emitters].flatMap((reference) => reference.deref() ?? []);
  const held: Held = {
    listeners: alive.flatMap((emitter) => emitter.eventNames().flatMap((name) => emitter.listeners(name))).length,
    timers: timers.size,
    sockets: alive.filter(isOpen).length,
    heap: heapOfData(),
  };
  writeFileSync("../held.tmp", JSON.stringify(held));
  renameSync("../held.tmp", "../held.json");
}

// The hook hears of a timer's end only in the loop's next turn.
process.on("SIGUSR2", () => setImmediate(report));
