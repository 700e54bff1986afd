// What a paired device can do, over HTTP. The page's own tests drive the same in a browser.
import { join } from "node:path";
import { REPO_ROOT, startTerminal, until, useSandbox } from "@pi-consort/testkit";
import { encode } from "uqr";
import { expect, it } from "vitest";
import { pairDevice } from "./device.ts";
import { control, ENTRY } from "./helpers.ts";

const entryOf = (name) => join(REPO_ROOT, "packages", name, "dist/extension/index.ts");
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

const statesOf = (device) => device.stream.state.control.receipts.map(({ preview, state }) => `${preview}: ${state}`);
const lastReceipt = (device) => device.stream.state.control.receipts.at(-1);
const activityOf = (device) => device.stream.state.session.activity;

/** Makes the model's next answer wait. */
function holdAnswer(pi) {
  const [asked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  pi.model.script(() => (asked.resolve(), released.promise));
  return { asked: asked.promise, release: () => released.resolve("Released.") };
}

it("gives Pi each message once and in order, and says how far it has come", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/prompts/greet.md", "Say hello to $1");
  sandbox.write("agent/skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidies up\n---\nPut things away.");
  const { pi, link } = await control({ sandbox });
  const device = await pairDevice(link);
  await device.follow();
  const answer = holdAnswer(pi);
  const first = { id: "same", images: [{ mimeType: "image/png", data: PNG }] };
  await Promise.all([device.say("first", first), device.say("first", first)]);
  await answer.asked;
  await device.say("later", { deliverAs: "followUp" });
  await device.say("/greet you");
  await device.say("/skill:tidy now", { deliverAs: "followUp" });
  await expect
    .poll(() => statesOf(device))
    .toEqual(["first: sent", "later: queued", "/greet you: queued", "/skill:tidy now: queued"]);

  const { id } = lastReceipt(device);
  expect((await device.ask(`receipts/${id}`)).body.receipt).toMatchObject({ id, state: "queued" });

  const next = holdAnswer(pi);
  answer.release();
  await next.asked;
  await expect.poll(() => statesOf(device).slice(1, 3)).toEqual(["later: queued", "/greet you: sent"]);
  next.release();
  await expect.poll(() => device.stream.state.session.lastRun).toBe("finished");
  expect(new Set(statesOf(device).map((state) => state.split(": ").at(-1)))).toEqual(new Set(["sent"]));
  expect((await device.say("first", first)).receipt.state).toBe("sent");
  expect(pi.model.said("user").slice(1)).toEqual([
    expect.stringMatching(/^first/),
    "Say hello to you",
    "later",
    expect.stringContaining("Put things away."),
  ]);
  expect(JSON.stringify(pi.model.last.messages)).toContain('"type":"image"');
  const { commands } = (await device.ask("options")).body;
  expect(commands.map(({ name }) => name)).toEqual(expect.arrayContaining(["greet", "skill:tidy", "pocket", "new"]));
  expect(pi.errors).toEqual([]);
});

it("holds a message while Pi compacts, and tells of a compaction that failed", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", { compaction: { keepRecentTokens: 1 } });
  const { pi, link } = await control({ sandbox });
  const device = await pairDevice(link);
  for (const prompt of ["one", "two"]) await pi.prompt(prompt);
  pi.model.script({ error: "Bad request" }, { error: "Bad request" });
  expect(await device.act({ type: "compact" })).toEqual({
    ok: false,
    text: expect.stringMatching(/failed.*Bad request/),
  });

  await pi.prompt("three");
  const summary = holdAnswer(pi);
  await device.say("/compact keep the names");
  await summary.asked;
  await device.say("meanwhile");
  await expect.poll(() => [activityOf(device), lastReceipt(device)?.state]).toEqual(["compacting", "queued"]);
  summary.release();
  await expect.poll(() => pi.model.said("user").at(-1)).toBe("meanwhile");
  await expect.poll(() => lastReceipt(device).state).toBe("sent");
  expect(pi.errors).toEqual([]);
});

it("stays stopped when Stop comes during a retry or a compaction that a message waits for", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", { retry: { baseDelayMs: 60_000 }, compaction: { keepRecentTokens: 1 } });
  const { pi, link } = await control({ sandbox });
  const device = await pairDevice(link);
  for (const prompt of ["one", "two"]) await pi.prompt(prompt);
  const summary = holdAnswer(pi);
  await device.say("/compact");
  await summary.asked;
  await device.say("waits");
  await device.act({ type: "stop" });
  await expect
    .poll(() => [activityOf(device), ...statesOf(device)])
    .toEqual(["idle", "/compact: sent", "waits: failed"]);

  pi.model.script({ error: "529 Overloaded" });
  await device.say("three");
  await pi.waitFor(({ type }) => type === "auto_retry_start");
  await device.say("waits too");
  await expect.poll(() => lastReceipt(device)).toMatchObject({ preview: "waits too", state: "queued" });
  await device.act({ type: "stop" });
  await expect.poll(() => device.stream.state.session.lastRun).toBe("stopped");
  expect(JSON.stringify(pi.model.requests)).not.toContain('"waits');
});

it("sets the model, the thinking level and the approvals mode, and refuses what it can't do with the reason", async () => {
  const sandbox = useSandbox();
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const models = [
    { id: "one", name: "one", reasoning: true, input: ["text"], cost, contextWindow: 1e5, maxTokens: 1e3 },
  ];
  const provider = JSON.stringify({ baseUrl: "http://127.0.0.1:9", api: "openai-completions", apiKey: "x", models });
  const thinker = sandbox.write("thinker.mjs", `export default (pi) => pi.registerProvider("thinker", ${provider});`);
  const { pi, link } = await control({ sandbox, extensions: [entryOf("approvals"), entryOf("tool-display"), thinker] });
  const device = await pairDevice(link);
  expect(await device.act({ type: "model", model: "thinker/one" })).toEqual({ ok: true });
  expect(await device.act({ type: "thinking", level: "high" })).toEqual({ ok: true });
  await expect.poll(() => device.stream.state.control.thinkingLevel).toBe("high");
  expect((await pi.send({ type: "get_state" })).thinkingLevel).toBe("high");
  expect(await device.act({ type: "model", model: "scripted/two" })).toEqual({ ok: true });
  expect(await device.act({ type: "approvals", mode: "read-only" })).toEqual({ ok: true });
  await expect
    .poll(() => device.stream.state.control)
    .toMatchObject({ model: "scripted/two", approvals: { mode: "read-only" } });
  expect((await pi.send({ type: "get_state" })).model.id).toBe("two");

  for (const [action, reason] of [
    [{ type: "model", model: "no/such" }, "does not offer"],
    [{ type: "thinking", level: "furious" }, "no such thinking level"],
    [{ type: "answer", promptId: "gone", reply: {} }, "already closed"],
    [{ type: "stop", sessionId: "another" }, "another session"],
  ])
    expect(await device.act(action)).toEqual({ ok: false, text: expect.stringContaining(reason) });
  expect(await device.act({ type: "changes", request: { action: "undo" } })).toEqual({ ok: false });
  await expect.poll(() => device.stream.state.control.reports).toMatchObject([{ text: "changes is not installed." }]);
  for (const [text, reason] of [
    ["/settings", "only in Pi's terminal"],
    ["/tool-display show", "only in Pi's terminal"],
    [" \n", "empty"],
  ])
    expect((await device.say(text)).receipt).toMatchObject({ state: "failed", note: expect.stringContaining(reason) });
  expect((await device.ask("options")).body.commands.map(({ name }) => name)).not.toContain("tool-display");
  expect([pi.model.requests, pi.errors]).toEqual([[], []]);
});

it("says that a message failed when no run starts on it", async () => {
  const sandbox = useSandbox();
  const swallow = sandbox.write(
    "swallow.mjs",
    `export default (pi) => pi.on("input", ({ text }) => {
       if (text !== "lost") return { action: "continue" };
       // The time in which a run may yet start passes at once.
       const { now } = Date;
       Date.now = () => now() + 11_000;
       return { action: "handled" };
     });`,
  );
  const { pi, link } = await control({ sandbox, extensions: [swallow] });
  const device = await pairDevice(link);
  await device.say("lost");
  await device.say("kept");
  await expect.poll(() => statesOf(device)).toEqual(["lost: failed", "kept: sent"]);
  await expect.poll(() => pi.model.requests.length).toBe(1);
  expect(pi.model.said("user").at(-1)).toBe("kept");
});

it("shares a terminal's session, through /new and /reload, until /pocket stop", async () => {
  const sandbox = useSandbox();
  const foreign = sandbox.write(
    "foreign.mjs",
    'export default (pi) => pi.registerCommand("pick", { handler: (_args, ctx) => ctx.ui.select("Which one?", ["a"]) });',
  );
  const pi = await startTerminal(sandbox, { extensions: [ENTRY, foreign, entryOf("approvals")], rows: 50 });
  pi.submit("/pocket control");
  await pi.see(/▀{30}/);
  const [link] = /http:\S+/.exec(pi.screen);
  const drawn = pi.lines.filter((line) => /^ (██|▀{30})/.test(line)).map((line) => [...line.slice(1)]);
  const { data, size } = encode(link, { border: 2 });
  const isDark = (x, y) => !(y % 2 === 0 ? "█▀" : "█▄").includes(drawn[y >> 1][x]);
  expect(data.map((row, y) => row.map((_dark, x) => isDark(x, y)))).toEqual(data);
  expect(drawn[0]).toHaveLength(size);

  const device = await pairDevice(link);
  await device.follow();
  await pi.see("pocket: 1 device connected");

  await device.say("/approvals mode unrestricted");
  await expect.poll(() => device.stream.state.control.reports.at(-1)?.text).toContain("The mode is unrestricted");
  await device.say("/pick");
  await expect
    .poll(() => [activityOf(device), device.stream.state.control.dialogTitle])
    .toEqual(["terminal", "Which one?"]);
  pi.press("escape");
  await expect.poll(() => activityOf(device)).toBe("idle");

  pi.submit("!while [ ! -e go ]; do sleep 0.05; done; echo went");
  await expect
    .poll(() => [activityOf(device), device.stream.state.items.at(-1)?.text])
    .toEqual(["command", expect.stringContaining("running")]);
  sandbox.write("project/go", "");
  await expect
    .poll(() => [activityOf(device), device.stream.state.items.map(({ text }) => text.split("\n")[1])])
    .toEqual(["idle", ["went"]]);

  // Stop takes the message out of Pi's queue, and leaves none of it in the terminal's editor.
  pi.model.script({ tool: "bash", args: { command: "sleep 60" } });
  await device.say("work");
  await expect.poll(() => device.stream.state.items.at(-1).status).toBe("running");
  await device.say("never read");
  await expect.poll(() => lastReceipt(device).preview + lastReceipt(device).state).toBe("never readqueued");
  await pi.see("Steering: never read");
  await device.act({ type: "stop" });
  await expect
    .poll(() => [lastReceipt(device).state, device.stream.state.session.lastRun])
    .toEqual(["failed", "stopped"]);
  await pi.seeGo("never read");

  const sessionIds = new Set([device.stream.state.control.sessionId]);
  const moves = [() => device.say("/new", { id: "new" }), () => pi.submit("/reload"), () => pi.submit("/new")];
  for (const [index, move] of moves.entries()) {
    await move();
    await pi.ready(index + 2);
    await until(() => device.stream.hasEnded);
    expect(device.stream.state.connection).toBe("open");
    sessionIds.add((await device.follow()).state.control.sessionId);
    await pi.see("pocket: 1 device connected");
  }
  expect(sessionIds.size).toBe(3);
  // A repeat that comes late starts no further session.
  expect((await device.say("/new", { id: "new" })).receipt.state).toBe("sent");
  await device.say("hello again");
  await pi.see("hello again");
  expect(device.stream.hasEnded).toBe(false);

  await pi.see(/Reply \d+\./);
  pi.submit("/pocket stop");
  await pi.seeGo("device connected");
  await expect.poll(() => device.stream.state.connection).toBe("closed");
  await pi.see("no longer served");
  await expect(device.ask("/pis")).rejects.toThrow();
});
