// Runs pocket modules inside a sandboxed frame, which has no origin, no storage and no network.
import { createModuleLoader } from "@pi-consort/call-wording/loader";
import { createToolCallRegistry } from "@pi-consort/call-wording/registry";
import type { FromFrame, ModuleSource, ToFrame } from "./messages.ts";

const page = parent;
const tell = (message: FromFrame): void => page.postMessage(message, "*");

function importSource({ url, source }: ModuleSource): Promise<unknown> {
  if (source === undefined) return Promise.reject(new Error("Pi could not read it, or it is over the limit of 1 MiB"));
  return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(`${source}\n//# sourceURL=${url}`)}`);
}

// No content security policy covers WebRTC.
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(window, name);

const registry = createToolCallRegistry();
const loader = createModuleLoader(registry, importSource);
registry.onChange(() => tell("changed"));

addEventListener("message", ({ source, data }: MessageEvent<ToFrame>) => {
  if (source !== page || page === window) return;
  if ("modules" in data) return void loader.sync(data.modules);
  tell({
    answers: data.questions.map(([id, call]) => [id, { line: registry.describe(call), kind: registry.kindOf(call) }]),
  });
});
tell("ready");
