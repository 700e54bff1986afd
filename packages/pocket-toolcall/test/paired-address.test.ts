import { expect, it } from "vitest";
import { DESKTOP, PHONE, useBrowser } from "./browser.ts";
import { control, pairingLinkOf } from "./helpers.ts";
import {
  APPROVALS,
  bash,
  button,
  checkScreen,
  field,
  holds,
  leaveDialogsOpen,
  say,
  startTunnel,
  WAIT_FOR_GO,
} from "./paired.ts";

const open = useBrowser();

it("pairs once by a link that leaves the address, and shows a revoked device nothing more", async () => {
  const { pi, link } = await control();
  const tunnel = await startTunnel(link);
  const address = new URL("/", tunnel.link).href;
  await pi.prompt("A secret plan");
  const page = await open(address, { ...PHONE, status: false });
  await page.shows("h1", ["This device is not paired"]);
  await checkScreen(page, "unpaired");

  await page.evaluate((to) => void (location.href = to), tunnel.link.slice(0, -3));
  await page.shows("h1", ["This link is incomplete"]);
  await checkScreen(page, "incomplete-link");

  tunnel.cut();
  // As it is copied from two lines of a terminal.
  await page.evaluate((to) => void (location.href = to), tunnel.link.replace(/.{20}$/, " \n $&"));
  await page.shows("h1", ["Pi can't be reached"]);
  expect(page.url()).toBe(address);
  tunnel.mend();
  await button(page, "Try again").click();
  await page.shows(".user", ["A secret plan"]);

  await page.goto("about:blank");
  await page.goto(tunnel.link);
  await page.shows(".user", ["A secret plan"]);
  const stranger = await open(link, { ...DESKTOP, status: false });
  await stranger.shows("h1, h1 + p", [
    "This link did not pair the device",
    expect.stringContaining("used or has expired"),
  ]);
  await checkScreen(stranger, "used-link");

  await field(page).fill("Still mine");
  await pi.prompt("/pocket devices revoke all");
  await page.shows("h1", ["This device is no longer paired"]);
  expect(await page.content()).not.toContain("secret plan");
  await page.evaluate((hash) => void (location.hash = hash), new URL(await pairingLinkOf(pi)).hash);
  await holds(field(page), "Still mine");
  expect(page.url()).toBe(address);
});

it("lists two Pis with the waiting one first, and loses nothing when one is killed and the other takes over", async () => {
  const { sandbox, pi: first, link } = await control();
  const { pi: second } = await control({ sandbox, extensions: [APPROVALS], args: ["--approvals-mode", "ask"] });
  leaveDialogsOpen(second);
  const page = await open(link, PHONE);
  first.model.script(WAIT_FOR_GO);
  await say(page, "Long job");
  await page.shows(".status, .receipt", ["Working", "Sent Long job"]);
  await say(page, "Queued for the first");
  await field(page).fill("Draft for the first");

  second.model.script(bash("touch made"));
  const run = second.prompt("Make a file");
  await page.shows(".pi", ["Make a file project Waits for you", "Long job project Working"]);
  await expect.poll(() => page.title()).toContain("Another Pi waits");
  await checkScreen(page, "another-waits");
  await button(page, "Sessions").click();
  await checkScreen(page, "pis");
  await page.locator(".pi").first().click();
  await button(page, "Allow once").click();
  await run;
  await page.reload();
  await page.shows("h1, .receipt", ["Make a file"]);
  await holds(field(page), "");
  await button(page, "Sessions").click();
  await page.locator(".pi", { hasText: "Long job" }).click();
  await holds(field(page), "Draft for the first");

  sandbox.write("project/go", "");
  await page.shows(".status", ["Live"]);
  first.model.script(() => new Promise(() => undefined));
  await say(page, "Think for ever");
  await page.shows(".status, .receipt", ["Working", "Sent Think for ever"]);
  await say(page, "Never read");
  await page.shows(".receipt", ["Queued to steer Never read"]);
  await field(page).fill("Unfinished");
  process.kill(first.pid, "SIGKILL");
  await page.shows(".receipt", [expect.stringMatching(/^Failed Never read.*That Pi ended/)]);
  await button(page, /^Another Pi is running/).waitFor();
  await checkScreen(page, "killed");
  await button(page, /^Another Pi is running/).click();
  await page.shows(".status, .user", ["Live", "Make a file"]);
  await holds(field(page), "Unfinished");
  await button(page, "Retry").click();
  await page.shows(".user", ["Make a file", "Never read"]);

  await second.prompt("/pocket stop");
  await page.shows(".status", ["Closed"]);
  expect(await button(page, "Send").isDisabled()).toBe(true);
  await second.prompt("/pocket control");
  await page.shows(".status", ["Live"]);

  await second.prompt("/pocket stop");
  await control({ sandbox });
  await page.reload();
  await page.shows("h1, .status", ["New session", "Live"]);
  await button(page, "Send").click();
  await page.shows(".user", ["Unfinished"]);
});
