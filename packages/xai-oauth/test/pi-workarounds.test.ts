// What src/pi-workarounds/ counts on. A failure here means that Pi has changed.
import { join } from "node:path";
import { createProvider, isContextOverflow, isRetryableAssistantError } from "@earendil-works/pi-ai";
import { openAIResponsesApi } from "@earendil-works/pi-ai/compat";
import { getBuiltinModels } from "@earendil-works/pi-ai/providers/all";
import { ModelRegistry, ModelRuntime } from "@earendil-works/pi-coding-agent";
import { useSandbox } from "@pi-consort/testkit";
import { expect, it, vi } from "vitest";
import { findOwnCatalog, toStoredCatalog } from "../src/pi-workarounds/catalog-owner.ts";
import { renewToken } from "../src/pi-workarounds/renew-token.ts";
import {
  classifyStreamError,
  setErrorWithoutRetry,
  setErrorWithRetry,
  setOverflowError,
} from "../src/pi-workarounds/stream-errors.ts";
import { credential } from "./helpers.ts";

const MODEL = {
  ...getBuiltinModels("xai")[0],
  api: "openai-responses",
  provider: "mine",
  baseUrl: "http://127.0.0.1:9",
};

function signIn() {
  const sandbox = useSandbox();
  vi.stubEnv("PI_CODING_AGENT_DIR", sandbox.agentDir);
  sandbox.write("agent/auth.json", { mine: credential({ access: "first" }) });
  const refresh = vi.fn(async (stored) => ({ ...stored, access: "second" }));
  const oauth = { name: "Mine", refresh, toAuth: async ({ access }) => ({ apiKey: access }) };
  const provider = createProvider({ id: "mine", auth: { oauth }, models: [MODEL], api: openAIResponsesApi() });
  async function startRuntime(more) {
    const runtime = await ModelRuntime.create({
      modelsPath: join(sandbox.agentDir, "models.json"),
      refreshOnCreate: false,
    });
    runtime.registerNativeProvider({ ...provider, ...more });
    await runtime.refresh({ allowNetwork: false });
    return runtime;
  }
  return { sandbox, refresh, startRuntime };
}

it("renew-token: a second runtime stores a token that it finds too short-lived, and the first reads it", async () => {
  const { sandbox, refresh, startRuntime } = signIn();
  const ctx = { modelRegistry: new ModelRegistry(await startRuntime()) };
  expect([await renewToken(ctx, MODEL, "first"), await renewToken(ctx, MODEL, "first")]).toEqual(["second", "second"]);
  expect([refresh.mock.calls.length, JSON.parse(sandbox.read("agent/auth.json")).mine.access]).toEqual([1, "second"]);
});

it("catalog-owner: the next start gets the stored etag back as it was", async () => {
  const { startRuntime } = signIn();
  await startRuntime({ refreshModels: ({ publish }) => publish({ persist: toStoredCatalog("api me", [MODEL]) }) });
  let stored;
  await startRuntime({ refreshModels: async (context) => void (stored = context.stored) });
  expect([findOwnCatalog("api me", stored)?.models, findOwnCatalog("api you", stored)]).toEqual([[MODEL], undefined]);
});

it.each([
  ["cut", 'data: {"type":"response.created","response":{"id":"r"}}\n\n'],
  ["malformed", "data: {oops\n\n"],
])("stream-errors: Pi's words for a %s stream are known", async (kind, body) => {
  const fetch = async () => new Response(body, { headers: { "content-type": "text/event-stream" } });
  const stream = openAIResponsesApi().stream(MODEL, { messages: [] }, { apiKey: "x", maxRetries: 0, fetch });
  expect(classifyStreamError((await stream.result()).errorMessage)).toBe(kind);
});

it("stream-errors: Pi repeats a 503, but not once it speaks of billing", () => {
  const message = { role: "assistant", stopReason: "error", errorMessage: "503 Service Unavailable" };
  expect(isRetryableAssistantError(message)).toBe(true);
  setErrorWithoutRetry(message, message.errorMessage);
  expect(isRetryableAssistantError(message)).toBe(false);
});

it("stream-errors: Pi repeats and compacts when our wording asks it to", () => {
  const message = { role: "assistant", stopReason: "error" };
  setErrorWithRetry(message, "It may still be billed.");
  expect([isRetryableAssistantError(message), isContextOverflow(message)]).toEqual([true, false]);
  setOverflowError(message, "Too large.");
  expect([isRetryableAssistantError(message), isContextOverflow(message)]).toEqual([false, true]);
});
