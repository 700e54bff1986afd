// Preloaded into Pi. On SIGUSR2 it writes what the process still holds to ../held.json.
import { EventEmitter } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { Server, Socket } from "node:net";
import { getHeapStatistics, queryObjects } from "node:v8";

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

const Timeout = setTimeout(() => undefined).constructor;
/** Collects the garbage first. */
const alive = (kind: object): number => queryObjects(kind as () => void, { format: "count" });

process.on("SIGUSR2", () => {
  const [timers, sockets] = [alive(Timeout), alive(Socket) + alive(Server)];
  let listeners = 0;
  for (const reference of emitters) {
    const emitter = reference.deref();
    if (!emitter) emitters.delete(reference);
    for (const name of emitter?.eventNames() ?? []) listeners += emitter?.listenerCount(name) ?? 0;
  }
  const held: Held = { listeners, timers, sockets, heap: getHeapStatistics().used_heap_size / 2 ** 20 };
  writeFileSync("../held.tmp", JSON.stringify(held));
  renameSync("../held.tmp", "../held.json");
});
