import { symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Writable } from "node:stream";
import { addTarball, jsonSchemaText, run, runPrint, startRpc, startTerminal, useSandbox } from "@pi-consort/testkit";
import { largest } from "@pi-consort/testkit/largest";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PocketConfigSchema } from "../src/config.ts";
import { createToolCallRegistry } from "@pi-consort/call-wording";
import { applyUpdate, INITIAL_STATE } from "../src/page/connection/state.ts";
import { Feed } from "../src/session/feed.ts";
import { Viewer } from "../src/session/viewer.ts";
import { called, echoExtension, ENTRY, linkOf, otherSession, said, serve } from "./helpers.ts";

/** With the path as it is written, and any Host. */
const get = (link, path, options) =>
  new Promise((resolve, reject) => {
    const { hostname, port } = new URL(link);
    request({ hostname, port, path, ...options }, (response) => resolve(response.destroy()))
      .on("error", reject)
      .end();
  });

it("ships the schema that it validates with (update it with vitest -u)", async () => {
  await expect(jsonSchemaText(PocketConfigSchema)).toMatchFileSnapshot("../schema.json");
});

describe("/pocket", () => {
  it("marks each line of a wrapped link with the whole of it, in a terminal that knows links", async () => {
    const pi = await startTerminal(useSandbox(), { extensions: [ENTRY], columns: 40 });
    pi.submit("/pocket");
    await pi.see(/http:\S+\n *\S+\/$/m);
    const lines = /(http:\S+)\n *(\S+)/.exec(pi.screen).slice(1);
    for (const line of lines) expect(pi.raw).toContain(`]8;;${lines.join("")}\x1b\\${line}`);
    expect((await fetch(lines.join(""))).status).toBe(200);
  });

  it("serves only what is listed, to whoever has the key and our host, and nothing to write to", async () => {
    const sandbox = useSandbox();
    otherSession(sandbox, "ours", [said("user", "hi")]);
    symlinkSync(otherSession(sandbox, "../linked", []), join(sandbox.root, "sessions/linked.jsonl"));
    otherSession(sandbox, "theirs", [said("user", "hi")], "/another/project");
    const { link } = await serve({ sandbox, extensions: [echoExtension(sandbox, "echo", "")] });
    const base = new URL(link).pathname;
    const status = async (path, options) => (await get(link, path, options)).statusCode;
    expect(link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
    for (const route of ["", "main.js", "events", "events?session=ours"]) {
      expect([
        await status(base + route),
        await status(`/${route}`),
        await status(`/${"k".repeat(32)}/${route}`),
      ]).toEqual([200, 404, 404]);
      expect([
        await status(base + route, { headers: { host: "evil.example" } }),
        await status(base + route, { method: "POST" }),
      ]).toEqual([403, 405]);
    }
    for (const route of [
      "../index.ts",
      "..%2findex.ts",
      "THIRD-PARTY-LICENSES.txt",
      "modules/echo.pocket.mjs",
      "events?session=theirs",
      "events?session=../linked",
      "call.json?index=0",
    ]) {
      expect(await status(base + route), route).toBe(404);
    }
    const { headers } = await get(link, base);
    expect([headers["content-security-policy"], headers["referrer-policy"]]).toEqual([
      expect.stringMatching(/^default-src 'none'; script-src 'self';/),
      "no-referrer",
    ]);
  });

  it("keeps its key out of the session, and closes on stop and with the session", async () => {
    const { pi, link } = await serve();
    expect(await linkOf(pi)).toBe(link);
    await pi.prompt("go");
    expect(JSON.stringify([pi.displayed, pi.model.requests])).not.toContain(new URL(link).pathname.slice(1, -1));
    await pi.prompt("/pocket stop");
    await expect(get(link, "/")).rejects.toThrow();
    const second = await linkOf(pi);
    expect(new URL(second).pathname).not.toBe(new URL(link).pathname);
    await pi.send({ type: "new_session" });
    await expect(get(second, "/")).rejects.toThrow();
    expect(pi.errors).toEqual([]);
  });

  it("listens where the user's config says, and never where a project's does", async () => {
    const sandbox = useSandbox();
    sandbox.write("agent/pocket.json", { host: "localhost", allowedHosts: ["My-Tunnel.test"] });
    sandbox.write("project/.pi/pocket.json", { host: "127.0.0.1", allowedHosts: ["project.test"] });
    const { link } = await serve({ sandbox });
    const status = async (host) => (await get(link, new URL(link).pathname, { headers: { host } })).statusCode;
    expect([new URL(link).hostname, await status("my-tunnel.test:8443"), await status("project.test")]).toEqual([
      "localhost",
      200,
      403,
    ]);

    sandbox.write("agent/pocket.json", { host: "localhost", port: Number(new URL(link).port) });
    const second = await startRpc(sandbox, { extensions: [ENTRY] });
    expect([await linkOf(second), second.displayed]).toEqual([
      expect.stringContaining("EADDRINUSE"),
      [expect.stringContaining("could not be served")],
    ]);
  });

  it("starts nothing in print mode", async () => {
    expect(await runPrint(useSandbox(), ["/pocket"], { extensions: [ENTRY] })).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^\/pocket needs[^\n]*\n$/),
    });
  });
});

it("the installed library loads a module in plain Node, where its browser habits do no harm", async () => {
  const sandbox = useSandbox();
  await addTarball(sandbox, "pocket-toolcall");
  const entry = echoExtension(
    sandbox,
    "echo",
    `console.log("noise"); setInterval(() => {}, 9); queueMicrotask(() => document.title); setTimeout(() => document.title);
     pocket.toolCall({ tool: "echo", label: () => "says" }); Promise.resolve().then(() => pocket.toolCall({ tool: "typo" }));`,
  );
  const script = sandbox.write(
    "agent/npm/use.mjs",
    `import { createToolCallRegistry } from "@pi-consort/pocket-toolcall";
     import { createNodeModuleLoader, findModules } from "@pi-consort/pocket-toolcall/node";
     const registry = createToolCallRegistry({ onError: ({ message }) => console.log(message.includes("typo")) });
     await createNodeModuleLoader(registry).sync(findModules([{ name: "echo", sourceInfo: { path: ${JSON.stringify(entry)} } }]));
     await new Promise((resolve) => setTimeout(resolve, 20));
     console.log(registry.describe({ name: "echo" }).label);`,
  );
  expect(await run(process.execPath, [script])).toEqual({ code: 0, stdout: "true\nsays\n", stderr: "" });
});

describe("a tab's stream", () => {
  const context = { project: "p", modules: [], tiles: [], registry: createToolCallRegistry() };

  function setUp() {
    const entries = new Map();
    const t = { feed: new Feed("/project"), leaf: null, streaming: [], page: INITIAL_STATE, updates: [], waiting: [] };
    t.add = (...messages) =>
      messages.forEach(
        (message) =>
          entries.set(`${entries.size}`, { type: "message", id: `${entries.size}`, parentId: t.leaf, message }) &&
          (t.leaf = `${entries.size - 1}`),
      );
    t.moveTo = (index) => (t.leaf = entries.size ? `${index % entries.size}` : null);
    t.connect = () => {
      t.waiting.length = 0;
      t.output = new Writable({ highWaterMark: 1, write: (chunk, _encoding, done) => t.waiting.push([chunk, done]) });
      const source = { feed: t.feed, pending: () => t.streaming, status: () => ({ busy: false, activity: "idle" }) };
      t.viewer = new Viewer(source, t.output, { epoch: t.page.epoch, from: t.page.from });
    };
    t.flush = () => (t.feed.branch.moveTo(t.leaf, (id) => entries.get(id)), t.viewer.flush(context));
    t.read = () => {
      for (t.flush(); t.waiting.length > 0; t.flush()) {
        const [chunk, done] = t.waiting.shift();
        t.updates.push(JSON.parse(String(chunk).slice("data: ".length)));
        t.page = applyUpdate(t.page, t.updates.at(-1));
        done();
      }
    };
    t.connect();
    return t;
  }

  it("leaves the page equal to the session, through stalls, reconnections and tree moves", async () => {
    const steps = fc.array(
      fc.tuple(fc.constantFrom("say", "call", "many", "stream", "move", "flush", "read", "connect"), fc.nat(500)),
      { maxLength: 25 },
    );
    await fc.assert(
      fc.property(steps, (script) => {
        const t = setUp();
        for (const [step, n] of script) {
          if (step === "stream") t.streaming = [{ type: "assistant", text: "word ".repeat(1 + (n % 5)) }];
          else if (step === "say") t.add(said("assistant", t.streaming.pop()?.text ?? "text"));
          else if (step === "call" || step === "many")
            for (let i = step === "many" ? 150 : 1; i > 0; i--) t.add(...called(`${n}-${i}`, "read", { path: `${i}` }));
          else if (step === "move") t.moveTo(n);
          else t[step]();
        }
        t.read();
        expect(t.page.items).toEqual(JSON.parse(JSON.stringify([...t.feed.items.slice(t.page.from), ...t.streaming])));
      }),
    );
  });

  it("sends the end of a long session with the whole run's summary, then only what changed", () => {
    const t = setUp();
    for (let i = 0; i < 1000; i++) t.add(...called(`${i}`, "read", { path: `${i}` }, "x", i < 3));
    t.streaming = [{ type: "assistant", text: "Nearly" }];
    t.read();
    expect([t.page.items.length, t.page.firstRun]).toEqual([
      201,
      { summary: "Read 997 files", failed: 3, denied: 0, stopped: 0, running: 0 },
    ]);
    t.streaming = [{ type: "assistant", text: "Nearly there" }];
    t.read();
    t.read();
    expect(t.updates.slice(1)).toEqual([{ changes: [[1000, { append: " there" }]] }]);
  });

  it("sends the first failures of the run that lie before the window, few and short", () => {
    const t = setUp();
    t.add(said("user", "Earlier"), ...called("old", "bash", {}, "no", true), said("user", "Go"));
    t.add({ role: "assistant", content: [], stopReason: "error", errorMessage: "Overloaded" });
    t.add({ role: "bashExecution", command: "make", output: "x".repeat(100_000), exitCode: 2 });
    for (let i = 0; i < 300; i++)
      t.add(...called(`${i}`, "write", { content: "x".repeat(i < 30 ? 100_000 : 1) }, "no", i < 30));
    t.read();
    const { setbacks, ...rest } = t.page.earlier;
    expect([rest, setbacks.map(([index]) => index)]).toEqual([
      { runStart: 5, failed: 32, denied: 0 },
      Array.from({ length: 20 }, (_, i) => 3 + i),
    ]);
    expect(setbacks[1][1].text).toMatch(/^\$ make\n[^]*exit 2$/);
    expect(JSON.stringify(setbacks).length).toBeLessThan(100_000);
  });

  it("holds no more than one update for a tab that has stalled", () => {
    const t = setUp();
    t.flush();
    const held = t.output.writableLength;
    for (let i = 0; i < 300; i++) [t.add(said("assistant", "x".repeat(10_000))), t.flush()].at(0);
    expect(t.output.writableLength).toBe(held);
    t.read();
    expect([t.page.items.length, largest(t.updates.map((update) => JSON.stringify(update).length)) < 600_000]).toEqual([
      300,
      true,
    ]);
  });
});
