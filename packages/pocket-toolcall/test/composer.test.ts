import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { startTerminal, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { PHONE, useBrowser } from "./browser.ts";
import { pairDevice } from "./device.ts";
import { control, ENTRY } from "./helpers.ts";
import { APPROVALS, bash, button, CHANGES, checkScreen, field, holds, say } from "./paired.ts";

const open = useBrowser();

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
const OPTIONS = "[role=option] strong";

it("completes subcommands and the project's paths in a Pi with no terminal, and Enter still sends", async () => {
  const sandbox = useSandbox();
  for (const file of ["src/cart.ts", "src/checkout/total.ts", "my notes/to do.md", "built/total.js"])
    sandbox.write(`project/${file}`, "");
  sandbox.write("project/.gitignore", "built\n");
  execFileSync("git", ["init", "-q"], { cwd: sandbox.cwd });
  const { pi, link } = await control({ sandbox, extensions: [APPROVALS] });
  const page = await open(link, PHONE);

  await field(page).fill("/approvals mo");
  await page.getByRole("option", { name: /^mode/ }).click();
  await page.getByRole("option", { name: "mode ask" }).waitFor();
  await checkScreen(page, "subcommands");
  await page.getByRole("option", { name: "mode ask" }).click();
  await holds(field(page), "/approvals mode ask ");
  await field(page).press("Enter");
  await page.shows(".icon-settings", ["one · ask"]);

  await field(page).fill("Compare src/c");
  await page.shows(OPTIONS, ["src/cart.ts", "src/checkout/"]);
  await checkScreen(page, "paths");
  await field(page).press("ArrowUp");
  await field(page).press("Enter");
  await page.shows(OPTIONS, ["src/checkout/total.ts"]);
  await field(page).press("Tab");
  await field(page).pressSequentially("with @todo");
  await page.getByRole("option", { name: "my notes/to do.md" }).click();
  await holds(field(page), 'Compare src/checkout/total.ts with "my notes/to do.md" ');

  await field(page).fill("Is @total right?");
  for (let left = " right?".length; left > 0; left--) await field(page).press("ArrowLeft");
  await page.shows(OPTIONS, ["src/checkout/total.ts"]);
  await field(page).press("Tab");
  await field(page).pressSequentially("still ");
  await holds(field(page), "Is src/checkout/total.ts still right?");

  await field(page).fill('Say "look at src/ca');
  await page.getByRole("option", { name: "src/cart.ts" }).click();
  await holds(field(page), 'Say "look at src/cart.ts ');

  await field(page).fill("List src/");
  await page.shows(OPTIONS, ["src/cart.ts", "src/checkout/"]);
  await field(page).press("Enter");
  await page.shows(".user", ["List src/"]);
  expect([page.errors, pi.errors]).toEqual([[], []]);
});

it("completes any extension's arguments in a terminal's Pi, and lists nothing outside the project", async () => {
  const sandbox = useSandbox();
  const foreign = sandbox.write(
    "outside/foreign.mjs",
    `export default (pi) => pi.registerCommand("paint", { handler() {}, getArgumentCompletions(typed) {
       if (typed === "throw") throw new Error("Broken");
       return [{ value: typed + "ed", label: "" }]; } });`,
  );
  sandbox.write("project/a.txt", "");
  symlinkSync(join(sandbox.root, "outside"), join(sandbox.cwd, "link"), "junction");
  const pi = await startTerminal(sandbox, { extensions: [ENTRY, foreign], rows: 50 });
  pi.submit("/pocket control");
  await pi.see(/▀{30}/);
  const device = await pairDevice(/http:\S+/.exec(pi.screen)[0]);
  const complete = async (kind, query) =>
    (await device.ask(`completions/${kind}?${new URLSearchParams(query)}`)).body.map(({ value }) => value);

  expect(await complete("arguments", { command: "paint", typed: "r" })).toEqual(["red"]);
  expect(await complete("arguments", { command: "paint", typed: "throw" })).toEqual([]);
  expect(await complete("arguments", { command: "model", typed: "" })).toEqual([]);
  expect(await complete("path", { typed: "a", searches: "yes" })).toEqual(["a.txt"]);
  for (const typed of ["../", "../outside/", "link/", "/", `${sandbox.root}/`, "missing/", "a.txt/", "\0/"])
    expect(await complete("path", { typed }), typed).toEqual([]);
});

it("warns before an image goes to a model that can't see it", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/models.json", { providers: { scripted: { modelOverrides: { two: { input: ["text"] } } } } });
  const { pi, link } = await control({ sandbox });
  const page = await open(link, PHONE);
  const file = { name: "dot.png", mimeType: "image/png", buffer: Buffer.from(PNG, "base64") };

  // The model changes while the message waits.
  pi.model.script(bash("while [ ! -e go ]; do sleep 0.05; done"));
  await say(page, "Work");
  await page.shows(".status, .receipt", ["Working", "Sent Work"]);
  await page.locator("[type=file]").setInputFiles(file);
  await page.getByAltText("Image 1").waitFor();
  await say(page, "Look");
  await page.shows(".receipt", ["Queued to steer [1 image] Look"]);
  await pi.send({ type: "set_model", provider: "scripted", modelId: "two" });
  sandbox.write("project/go", "");
  await page.shows(".receipt", [expect.stringMatching(/^Failed \[1 image\] LookThe model two can't see images/)]);

  await button(page, "Edit").click();
  await page.shows(".composer [role=alert]", [expect.stringContaining("The model two can't see images")]);
  await field(page).press("Enter");
  await checkScreen(page, "text-only");
  await holds(field(page), "Look");
  await button(page, "Send anyway").click();
  await page.shows(".composer [role=alert], .receipt", ["Sent Look"]);
});

it("keeps review comments through a compaction, and through a run that is stopped", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", { compaction: { keepRecentTokens: 1 } });
  const { pi, link } = await control({ sandbox, extensions: [CHANGES] });
  const page = await open(link, PHONE);
  pi.model.script({ tool: "write", args: { path: "a.txt", content: "one\n" } });
  for (const prompt of ["Write", "Thanks"]) await pi.prompt(prompt);
  const comment = async (text) => {
    await field(page).fill("/changes");
    await button(page, "Send").click();
    await button(page, "Comment on added line 1").click();
    await field(page, "Comment on line 1").fill(text);
    await button(page, "Send 1 comment").click();
    await page.shows(".receipt", [expect.stringMatching(`^Queued to follow up My comments.*${text}`)]);
  };
  const timesRead = (text) => pi.model.said("user").filter((said) => said.endsWith(text)).length;

  const summary = Promise.withResolvers();
  pi.model.script(() => summary.promise);
  await say(page, "/compact");
  await page.shows(".status", ["Compacting"]);
  await comment("Spell it out");
  summary.resolve("A summary.");
  await expect.poll(() => timesRead("Spell it out")).toBe(1);
  await page.shows(".status", ["Live"]);

  pi.model.script(bash("echo begun; sleep 600"));
  await say(page, "Work");
  await page.shows(".tail", ["begun"]);
  await comment("Use a digit");
  await button(page, "Stop").click();
  await page.shows(".receipt", [expect.stringMatching(/^Failed My comments.*Use a digit/)]);
  expect(timesRead("Use a digit")).toBe(0);
  await button(page, "Retry").click();
  await expect.poll(() => timesRead("Use a digit")).toBe(1);
  expect([page.errors, pi.errors]).toEqual([[], []]);
});
