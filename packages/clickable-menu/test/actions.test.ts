import { existsSync } from "node:fs";
import { join } from "node:path";
import { MENU_ITEMS_CHANNEL, XAI_TOOLS_MENU_CHANNEL } from "@pi-consort/contracts";
import { useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import { afterEach, describe, expect, it, vi } from "vitest";
import clickableMenu from "../src/register.ts";
import { item } from "./helpers.ts";

afterEach(() => void vi.useRealTimers());

/** A session whose host chooses the menu's first item. */
async function start(action, { other = () => {}, confirm = true, sandbox = useSandbox() } = {}) {
  if (action) sandbox.write("agent/clickable-menu.json", { items: [item("It", action)] });
  const asked = [];
  const ui = {
    select: async (_title, options) => (asked.push(options), options[0]),
    confirm: async (_title, message) => (asked.push(message), confirm),
    setEditorText: (text) => asked.push(text),
  };
  return Object.assign(await startSession(sandbox, { extensions: [clickableMenu, other], ui }), { asked, sandbox });
}

async function choose(action, options) {
  const pi = await start(action, options);
  await pi.prompt("/menu");
  return pi;
}

describe("command", () => {
  it.each([["hello"], ["/hello"], [" hello\nyou  all", "you  all"]])(
    "%j runs an extension's",
    async (command, args = "") => {
      const got = [];
      const other = (api) => api.registerCommand("hello", { handler: async (text) => got.push(text) });
      const pi = await choose({ type: "command", command }, { other });
      await expect.poll(() => got).toEqual([args]);
      expect(pi.model.requests).toEqual([]);
    },
  );

  it.each([
    ["helo", "no such command"],
    ["session", "/session works only in Pi's terminal."],
  ])("%s never reaches the model", async (command, message) => {
    const pi = await choose({ type: "command", command });
    expect([pi.displayed, pi.model.requests]).toEqual([[expect.stringContaining(message)], []]);
  });

  it("is also what a submit of a command does", async () => {
    const pi = await choose({ type: "submit", text: "/compact" });
    expect([pi.displayed, pi.model.requests]).toEqual([[expect.stringContaining("/compact works only")], []]);
  });
});

describe("during a run", () => {
  it.each([
    [{ type: "submit", text: "next, please" }, "next, please"],
    [{ type: "command", command: "review a.ts" }, "Review a.ts."],
  ])("%j is queued", async (action, said) => {
    const sandbox = useSandbox();
    sandbox.write("agent/prompts/review.md", "Review $1.");
    const pi = await start(action, { sandbox });
    pi.model.script(async () => {
      await pi.prompt("/menu");
      await expect.poll(() => pi.session.getFollowUpMessages()).toEqual([said]);
      return "First answer.";
    });
    await pi.prompt("first");
    expect([pi.model.said("user"), pi.errors]).toEqual([["first", said], []]);
  });
});

describe("shell", () => {
  const node = (code, more) => ({ type: "shell", command: process.execPath, args: ["-e", code], ...more });

  it("shows the exact command first, and runs nothing on a no", async () => {
    const pi = await choose(
      { type: "shell", command: "touch", args: ["made", "a b", "\x1b[2K\u202e"] },
      { confirm: false },
    );
    expect(pi.asked[1]).toBe(`$ touch made "a b" "\\u001b[2K\\u202e"\nin ${pi.sandbox.cwd}`);
    expect(existsSync(join(pi.sandbox.cwd, "made"))).toBe(false);
  });

  it("involves no shell, and keeps the output from the model", async () => {
    const pi = await choose({ type: "shell", command: "echo", args: ["$HOME;", "*"], confirm: false });
    expect([pi.asked.length, pi.displayed, pi.notices]).toEqual([
      1,
      ["The command finished."],
      ['$ echo "$HOME;" "*"\n$HOME; *'],
    ]);
  });

  it("runs npm, which on Windows is a .cmd file", async () => {
    const pi = await choose({ type: "shell", command: "npm", args: ["--version"], confirm: false });
    expect(pi.notices).toEqual([expect.stringMatching(/\n\d+\.\d+\.\d+$/)]);
  });

  it("shows the end of a long output as plain text, with the exit code", async () => {
    const code =
      'for (let i = 0; i < 5000; i++) console.log("\\x1b[31m" + i); console.error(process.cwd()); process.exitCode = 3';
    const pi = await choose(node(code, { cwd: "../agent" }));
    expect(pi.displayed).toEqual(["The command failed with exit code 3."]);
    expect(pi.notices[0].split("\n").slice(1)).toEqual([
      "… the end of 5,000 lines:",
      ...Array.from({ length: 20 }, (_, line) => String(4980 + line)),
      pi.sandbox.agentDir,
    ]);
  });

  it.each([
    [node("setInterval(() => {}, 1000)", { timeoutMs: 200 }), "stopped after 0.2 s"],
    [node('for (;;) fs.writeFileSync(1, "x".repeat(4096))'), /more than 8 MiB|exit code/],
    [{ type: "shell", command: "git status" }, "the program was not found"],
    [{ type: "shell", command: "ls", cwd: "nowhere" }, "its cwd is no folder"],
  ])("says what went wrong: %#", async (action, message) => {
    const pi = await choose(action);
    expect(pi.displayed[0]).toMatch(message);
    expect(pi.notices[0].length).toBeLessThan(9000);
  });
});

describe("xai_tool", () => {
  const listening = (listener) => ({ other: (api) => api.events.on(XAI_TOOLS_MENU_CHANNEL, listener) });

  it.each([
    [
      { action: "Enable", tool: "web_search" },
      { action: "enable", tool: "web_search" },
    ],
    [{ action: "status", tool: "unused" }, { action: "status" }],
    [{}, { action: "open" }],
  ])("%j sends a v1 request, and adds nothing to a success", async (fields, expected) => {
    const got = [];
    const pi = await choose(
      { type: "xai_tool", ...fields },
      listening((asked) => (got.push({ ...asked }), asked.done({ ok: true }))),
    );
    expect(got.map(({ ctx, done, ...rest }) => [rest, typeof ctx.ui.notify, typeof done])).toEqual([
      [expected, "function", "function"],
    ]);
    expect([pi.displayed, pi.notices]).toEqual([[], []]);
  });

  it("says what to install when nobody listens", async () => {
    expect((await choose({ type: "xai_tool" })).displayed).toEqual([
      expect.stringContaining("Install @pi-consort/xai-oauth"),
    ]);
  });

  it("waits for a slow v1 listener, and shows its refusal once", async () => {
    const slow = ({ done }) =>
      setTimeout(() => [1, 2].forEach(() => done({ ok: false, error: "Pick Grok first." })), 500);
    const pi = await choose({ type: "xai_tool" }, listening(slow));
    expect([pi.displayed, pi.notices]).toEqual([["The xAI extension refused."], ["Pick Grok first."]]);
  });

  it("gives up on a listener that never answers", async () => {
    const pi = await start(
      { type: "xai_tool" },
      listening((asked) => asked.done && queueMicrotask(() => vi.advanceTimersByTime(5000))),
    );
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    await pi.prompt("/menu");
    expect(pi.displayed).toEqual([expect.stringContaining("did not answer within 5 s")]);
  });
});

it("does nothing for none", async () => {
  const pi = await choose({ type: "none" });
  expect([pi.displayed, pi.notices, pi.errors, pi.model.requests]).toEqual([[], [], [], []]);
});

it("loses only the items of a contributor that fails, stalls or sends nonsense", async () => {
  const ran = [];
  const other = (api) =>
    api.events.on(MENU_ITEMS_CHANNEL, (menu) => {
      menu.add(Promise.reject(new Error("broken")));
      menu.add(new Promise(() => {}));
      menu.add(7);
      menu.add({ title: "Mixed", items: [null, { id: "go", label: "Go", run: (ctx) => ran.push(ctx.mode) }] });
      process.nextTick(() => vi.advanceTimersByTime(3000));
    });
  const pi = await start(undefined, { other });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await pi.prompt("/menu");
  expect([pi.asked, ran, pi.notices.length]).toEqual([[["Go"]], ["rpc"], 4]);
});
