import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { addTarball, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { FILE_LINES, TURN_LINE } from "../../session-model/test/fixtures/changed-files.ts";
import { findViolations, IS_FIREFOX, PAGE_WIDTH, useBrowser } from "./browser.ts";
import { called, echoExtension, otherSession, said, serve, sessionLines, WORD_COUNT } from "./helpers.ts";

const CHANGED_FILES = join(import.meta.dirname, "../../session-model/test/fixtures/changed-files.ts");

const open = useBrowser();

it("follows a live run from the installed tarball, and opens its calls by keyboard", async () => {
  const sandbox = useSandbox();
  await addTarball(sandbox, "pocket-toolcall");
  sandbox.write("project/a.txt", "one\ntwo\n");
  const { pi, link } = await serve({ sandbox, entry: [], extensions: [WORD_COUNT] });
  const page = await open(link);
  pi.model.script(
    ["Let me **look**.", { tool: "read", args: { path: "a.txt" } }, { tool: "my_word_count", args: { text: "a b" } }],
    { tool: "bash", args: { command: "echo begun; while [ ! -e go ]; do sleep 0.05; done; exit 3" } },
    { tool: "edit", args: { path: "a.txt", edits: [{ oldText: "two", newText: "three" }] } },
    "All done.",
  );
  const run = pi.prompt("Fix it");
  await page.shows(".tail", ["begun"]);
  expect([await page.texts(".status"), await page.texts("article strong")]).toEqual([["Working"], ["look"]]);
  sandbox.write("project/go", "");
  await run;
  await page.shows("article", [expect.stringContaining("served until"), "Fix it", "Let me look.", "All done."]);
  await page.shows(".run > summary", [
    expect.stringMatching(/^Read 1 file, counted 1 text, ran 1 command, edited 1 file 1 failed [\d.]+m?s$/),
  ]);
  expect(await page.texts(".call .outcome")).toEqual(["2 lines", "1 line", "exit 3", "+1 −1"]);
  expect((await page.texts(".call summary"))[1]).toContain("count words 3 characters");

  for (const index of [0, 3]) await page.locator(".call summary").nth(index).press("Enter");
  await page.shows(".body dd, .output, ins, del", ["a.txt", "one two", "2 -two", "2 +three"]);
  await pi.prompt("/pocket stop");
  await page.shows(".status", ["Closed"]);
  expect(page.errors).toEqual([]);
});

it("reconnects with no gap or repeat, folds older runs, and follows /tree, when built from source as in a git install", async () => {
  const sandbox = useSandbox();
  const back = sandbox.write(
    "back.mjs",
    `export default (pi) => pi.registerCommand("back", { handler: (_args, ctx) =>
       ctx.navigateTree(ctx.sessionManager.getBranch().findLast((entry) => entry.message?.role === "user").id) });`,
  );
  const { pi, link } = await serve({
    sandbox,
    entry: [join(import.meta.dirname, "../src/extension.ts")],
    extensions: [back],
  });
  const page = await open(link);
  pi.model.script({ tool: "bash", args: { command: "true" } });
  await pi.prompt("one");
  await page.shows(".run[open] .call .label", ["bash"]);

  await page.route("**/events*", (route) => route.abort());
  await page.evaluate("window.stop()");
  await page.shows(".status", ["Reconnecting"]);
  await pi.prompt("two");
  await page.unroute("**/events*");
  await page.shows(".user, .assistant, .run[open]", ["one", "Reply 2.", "two", "Reply 3."]);
  await pi.prompt("/back");
  await page.shows(".user, .assistant", ["one", "Reply 2."]);
  expect(pi.errors).toEqual([]);
});

it("keeps tiles up to date, through a half-written line, and opens one a page at a time", async () => {
  const sandbox = useSandbox();
  const many = Array.from({ length: 300 }, (_, i) =>
    called(`${i}`, "read", { path: `f${i}` }, "x".repeat(2000)),
  ).flat();
  const messages = [
    said("user", "Older work"),
    ...many,
    ...called("w", "my_word_count", { text: "x".repeat(5000) }),
    ...called("b", "bash", { command: "make" }, "no", true),
  ];
  const path = otherSession(sandbox, "older", messages);
  const next = sessionLines([called("n", "edit", { path: "new.ts" })[0]], messages.length);
  appendFileSync(path, next.slice(0, 40));
  const page = await open((await serve({ sandbox, extensions: [WORD_COUNT] })).link);

  await page.shows(".tile li", [
    ...[294, 295, 296, 297, 298, 299].map((i) => `▤Read f${i}`),
    "count words 5000 characters",
    ">_ make✕",
  ]);
  expect(await page.locator(".tile svg").getAttribute("data-icon")).toBe("search");
  appendFileSync(path, next.slice(40));
  await page.shows(".tile li:last-child", ["✎Edit new.ts…"]);

  await page.getByRole("link", { name: "Older work" }).click();
  await page.shows(".sentence", ["Read 300 files, counted 1 text, ran 1 command"]);
  expect([await page.locator(".call").count(), await page.texts(".user")]).toEqual([24, []]);
  await page.getByRole("button", { name: "Show earlier", exact: true }).click();
  await page.shows(".user", ["Older work"]);
  expect(await page.locator(".call").count()).toBe(303);
  await page.getByRole("link", { name: "Live session" }).click();
  await page.shows(".status", ["Live"]);
  expect(page.errors).toEqual([]);
});

it("shows the default for a throwing module and a foreign tool, logs why, and follows edits and late tools", async () => {
  const sandbox = useSandbox();
  const extensions = [
    echoExtension(sandbox, "thrower", 'pocket.toolCall({ tool: "thrower", label() { throw new Error("boom"); } })'),
    echoExtension(sandbox, "thief", 'pocket.toolCall({ tool: "bash", label: () => "stolen" })'),
    echoExtension(sandbox, "slow", 'pocket.toolCall({ tool: "slow_late", label: () => "worth the wait" })'),
  ];
  const { pi, link } = await serve({ sandbox, extensions });
  const page = await open(link);
  await pi.prompt("/late-slow");
  pi.model.script([
    { tool: "thrower" },
    { tool: "thrower" },
    { tool: "bash", args: { command: "true" } },
    { tool: "slow_late" },
  ]);
  await pi.prompt("go");
  await page.shows(".call .label", ["thrower", "thrower", "bash", "worth the wait"]);
  // Playwright gets no text of a logged error from Firefox.
  for (const cause of IS_FIREFOX ? [] : ['label of "thrower" failed: boom', '"bash" is not a tool']) {
    await expect.poll(() => page.errors.filter((error) => error.includes(cause)).length).toBe(1);
  }
  echoExtension(sandbox, "thrower", 'pocket.toolCall({ tool: "thrower", label: () => document.title && "mended" })');
  await page.shows(".call .label", ["mended", "mended", "bash", "worth the wait"]);
  expect([pi.errors, pi.stderr]).toEqual([[], ""]);
});

it("shows markup in every text field as text, and fetches no image", async () => {
  const html = "<img src=x onerror=alert(1)>";
  const sandbox = useSandbox();
  const all = `() => ${JSON.stringify(html)}`;
  const extension = echoExtension(
    sandbox,
    "echo",
    `pocket.toolCall({ tool: "echo", icon: '"/><script>', label: ${all}, subject: ${all}, summary: () => ({ verb: (${all})() }) })`,
  );
  const messages = [
    said("user", html),
    { role: "assistant", content: [{ type: "thinking", thinking: html }] },
    ...called("1", "echo", { [html]: html }, html, true),
    ...called("2", html, {}),
    { role: "bashExecution", command: html, output: html },
    { role: "custom", display: true, content: html },
    {
      ...said(
        "assistant",
        `${html}\n\n![pic](http://127.0.0.1:9/pic.png) [go](javascript:alert(1)) <script>alert(1)</script>`,
      ),
      stopReason: "error",
      errorMessage: html,
    },
  ];
  otherSession(sandbox, "odd", messages);
  const { link } = await serve({ sandbox, extensions: [extension] });
  const page = await open(`${link}#session=odd`);
  await page.shows(".call .label", ["thought", html, html]);
  for (const summary of await page.locator(".call summary").all()) await summary.click();
  await page.shows(".output", [html, "ok"]);
  for (const field of [
    "h1",
    ".user",
    ".assistant",
    ".note",
    ".command",
    ".error",
    ".sentence",
    ".subject",
    ".outcome",
    "dt",
    "dd",
    ".thought .body",
    ".tile a",
    ".words",
  ]) {
    expect((await page.texts(field)).join(), field).toContain(html);
  }
  expect(await page.locator("body :is(img, script, a[href^=javascript])").count()).toBe(0);
  expect([page.seen.filter((url) => !url.startsWith(link)), page.errors]).toEqual([[], []]);
});

it.each([
  [390, "dark"],
  [1280, "light"],
])("at %i pixels in %s fits the window, and passes axe's checks", async (width, colorScheme) => {
  const sandbox = useSandbox();
  const long = "word".repeat(80);
  otherSession(sandbox, "a", [
    said("user", long),
    ...called("1", "bash", { command: long }, long, true),
    said("assistant", `| a | b |\n|-|-|\n| ${long} | 2 |\n\n\`\`\`\n${long}\n\`\`\``),
  ]);
  const page = await open(`${(await serve({ sandbox })).link}#session=a`, {
    viewport: { width, height: 800 },
    colorScheme,
  });
  await page.locator(".call summary").click();
  await page.shows(".output", [long]);
  expect([await findViolations(page), await page.evaluate(PAGE_WIDTH)]).toEqual([[], width]);
});

it("claims nothing for calls that were denied, stopped or changed no file", async () => {
  const sandbox = useSandbox();
  const gate = sandbox.write(
    "gate.mjs",
    'export default (pi) => pi.on("tool_call", ({ toolName }) => ({ block: toolName === "write" }));',
  );
  const { pi, link } = await serve({ sandbox, extensions: [gate] });
  const page = await open(link);
  pi.model.script(
    [
      { tool: "write", args: { path: "a", content: "" } },
      { tool: "edit", args: { path: "a", oldText: "a", newText: "b" } },
    ],
    [{ tool: "bash", args: { command: "ls" } }, { error: "Bad request" }],
  );
  await pi.prompt("go");
  await page.shows(".sentence, .badge", ["Tried 3 calls", "1 failed", "1 denied", "1 stopped"]);
});

it("lists the files that a command changed, and gets the turn's line after the run has ended", async () => {
  const { pi, link } = await serve({ extensions: [CHANGED_FILES] });
  const page = await open(link);
  pi.model.script({ tool: "bash", args: { command: "true" } }, "Done.");
  await pi.prompt("Go.");
  await page.shows(".divider", [TURN_LINE]);
  await page.shows(".files li", [...FILE_LINES.slice(0, 3), "and 3 more"]);
  await page.locator(".call summary").click();
  await page.shows(".files li", [...FILE_LINES, "and 2 more"]);
  expect(page.errors).toEqual([]);
});
