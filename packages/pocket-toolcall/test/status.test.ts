// What the page says of Pi, and of its own connection.
import { join } from "node:path";
import { IS_WINDOWS, REPO_ROOT, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { DESKTOP, findViolations, PHONE, setHidden, useBrowser, useNetwork } from "./browser.ts";
import { called, otherSession, said, serve } from "./helpers.ts";

const open = useBrowser();

/** It also ends when its Pi does. */
const WAITS = "echo begun; while [ ! -e go ] && kill -0 $PPID; do sleep 0.05; done";
const hasTitle = (page, title) => expect.poll(() => page.title()).toBe(title);

/** Lets the page's time pass until the banner comes. */
const waitForBanner = (page) =>
  expect
    .poll(async () => (await page.clock.fastForward(5000), page.texts(".banner")))
    .toEqual([expect.stringMatching(/^Pi is not responding\. Check the network/)]);

it("says what Pi does or waits for, also in a hidden tab's title, and shows no prompt's content", async () => {
  const sandbox = useSandbox();
  const asker = sandbox.write(
    "asker.mjs",
    `export default (pi) => pi.registerCommand("ask", { handler: (_args, ctx) => ctx.ui.confirm("Private title", "Private text") });`,
  );
  otherSession(sandbox, "other", [said("user", "Other")]);
  const { pi, link } = await serve({ sandbox, extensions: [asker] });
  const page = await open(link, { ...PHONE, hasClock: true });
  const hasHiddenTitle = (title) =>
    expect.poll(async () => (await page.clock.fastForward(2000), page.title())).toBe(title);

  const command = pi.send({ type: "bash", command: WAITS });
  await page.shows(".status, .command", ["Running a command", `$ ${WAITS} … running`]);
  sandbox.write("project/go", "");
  await command;
  await page.shows(".status, .command", ["Live", `$ ${WAITS} begun`]);

  const answer = Promise.withResolvers();
  pi.onDialog = () => answer.promise;
  const asked = pi.prompt("/ask");
  await page.shows(".status", ["Waiting at the terminal"]);
  await hasTitle(page, "● Waiting · New session");
  expect([await page.content(), await findViolations(page)]).toEqual([expect.not.stringContaining("Private"), []]);
  await page.evaluate("location.hash = 'session=other'");
  await hasTitle(page, "● Waiting · Other");
  await page.evaluate("history.back()");
  await hasTitle(page, "● Waiting · New session");

  await setHidden(page, true);
  answer.resolve(true);
  await asked;
  await pi.prompt("Go");
  await hasHiddenTitle("✓ Finished · Go");
  pi.model.script({ error: "Bad request" });
  await pi.prompt("Again");
  await hasHiddenTitle("✕ Failed · Go");
  await pi.send({ type: "new_session" });
  await hasHiddenTitle("Not responding · Go");
  await setHidden(page, false);
  await waitForBanner(page);
});

it("says that Pi waits for an answer, and claims nothing for the call that waits", async () => {
  const { pi, link } = await serve({ extensions: [join(REPO_ROOT, "packages/approvals/dist/extension/index.ts")] });
  await pi.prompt("/approvals mode ask");
  const page = await open(link, PHONE);
  const answer = Promise.withResolvers();
  pi.onDialog = () => answer.promise;
  pi.model.script({ tool: "bash", args: { command: "touch made" } });
  const run = pi.prompt("Go");
  await page.shows(".status, .sentence, .outcome", ["Waiting for an answer", "About to make 1 call", "waiting"]);
  expect([await page.title(), await page.content()]).toEqual(["● Waiting · Go", expect.not.stringContaining("Allow")]);
  answer.resolve(undefined);
  await run;
  await page.shows(".status", ["Live"]);
});

it("says that a frozen or killed Pi is not responding, and guesses nothing of its call, which another Pi knows to have stopped", async ({
  skip,
}) => {
  skip(IS_WINDOWS, "Windows has no signal that freezes a process.");
  const { sandbox, pi, link } = await serve();
  const page = await open(link, { ...PHONE, colorScheme: "dark", hasClock: true });
  pi.model.script({ tool: "bash", args: { command: WAITS } });
  await pi.send({ type: "prompt", message: "Wait" });
  await page.shows(".status, .mark, .tail", ["Working", "…", "begun"]);
  const neighbour = await open((await serve({ sandbox })).link, DESKTOP);
  await neighbour.shows(".tile .mark", ["…"]);

  process.kill(pi.pid, "SIGSTOP");
  try {
    await waitForBanner(page);
    await page.shows(".status, .badge, .mark", ["Not responding", "1 unknown", "?"]);
    expect(await findViolations(page)).toEqual([]);
  } finally {
    process.kill(pi.pid, "SIGCONT");
  }
  await page.shows(".status, .banner, .mark", ["Working", "…"]);

  process.kill(pi.pid, "SIGKILL");
  await waitForBanner(page);
  await page.shows(".mark", ["?"]);
  await neighbour.shows(".tile .mark", ["■"]);
});

it("loads a call that was opened offline, and offers nothing that can't work once it is closed", async () => {
  const sandbox = useSandbox();
  const many = Array.from({ length: 210 }, (_, i) => called(`${i}`, "read", { path: `f${i}` }, `text ${i}`)).flat();
  otherSession(sandbox, "long", [said("user", "Long"), ...many]);
  const { pi, link } = await serve({ sandbox });
  const network = await useNetwork(link);
  const page = await open(`${network.link}#session=long`, DESKTOP);
  const setOnline = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(navigator, "onLine", { value, configurable: true });
      dispatchEvent(new Event(value ? "online" : "offline"));
    }, value);

  network.cut();
  await setOnline(false);
  await page.shows(".status, .banner strong", ["Offline", "This device is offline."]);
  await page.locator(".call summary").last().click();
  await page.shows(".body .quiet", ["The result loads when Pi can be reached."]);
  network.mend();
  await setOnline(true);
  await page.shows(".banner, .body .quiet, .output", ["text 209"]);

  await pi.prompt("/pocket stop");
  await page.shows(".status, .banner", ["Closed", "Pi has closed this page. Type /pocket in Pi for a new link."]);
  await page.locator(".call summary").first().click();
  await page.shows(".body .quiet, .output", ["The page closed before the result was loaded.", "text 209"]);
  expect([await page.texts("a[href], main > button"), await findViolations(page)]).toEqual([[], []]);
});
