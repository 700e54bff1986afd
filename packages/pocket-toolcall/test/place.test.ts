// The reader's place, and what they have open.
import { useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { DESKTOP, findViolations, PHONE, setHidden, useBrowser, useNetwork } from "./browser.ts";
import { called, otherSession, said, serve } from "./helpers.ts";

/** In Firefox, Playwright's own click may first scroll the page, which is what is being measured. */
const tap = (locator) => locator.evaluate((element) => element.click());

const open = useBrowser();

const PROSE = "A sentence that wraps differently at each width. ".repeat(12);
const turns = (name, amount) =>
  Array.from({ length: amount }, (_, i) => [
    said("user", `${name} ${i}`),
    ...called(`w${i}`, "write", { path: `${name}-${i}.txt`, content: "line\n".repeat(4000) }),
    said("assistant", PROSE),
  ]).flat();
const reads = (name, amount) =>
  Array.from({ length: amount }, (_, i) => ({ tool: "read", args: { path: `${name}${i}.txt` } }));

/** Scrolls to an element as a reader would, and gives the check that it is still there. */
async function readAt(page, locator) {
  await locator.evaluate((element) => {
    scrollBy(0, element.getBoundingClientRect().top - document.querySelector("header").offsetHeight);
    return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });
  const { y } = await locator.boundingBox();
  return (step) =>
    expect.poll(async () => Math.abs((await locator.boundingBox())?.y - y), { message: step }).toBeLessThan(3);
}

const fromEnd = (page) =>
  page.evaluate("document.documentElement.scrollHeight - document.documentElement.clientHeight - scrollY");

it.each([
  ["a phone", PHONE],
  ["a desktop", DESKTOP],
])("on %s keeps the place and what is open, whatever happens", async (_name, size) => {
  const sandbox = useSandbox();
  for (let i = 0; i < 40; i++) for (const name of "ab") sandbox.write(`project/${name}${i}.txt`, `text of ${name}${i}`);
  otherSession(sandbox, "long", turns("Long", 120));
  otherSession(sandbox, "short", turns("Short", 1));
  const { pi, link } = await serve({ sandbox });
  const network = await useNetwork(link);
  const page = await open(network.link, size);
  const visit = async (title) => {
    if (size === PHONE) await tap(page.getByRole("button", { name: "Sessions" }));
    await tap(page.getByRole("link", { name: title }));
    await page.shows("h1", [title]);
  };
  const goBack = async (title) => (await page.evaluate("history.back()"), page.shows("h1", [title]));

  const held = Promise.withResolvers();
  pi.model.script(reads("a", 30), () => held.promise, PROSE, PROSE);
  const run = pi.prompt("First");
  await expect.poll(async () => (await page.texts(".mark.done")).length).toBe(24);
  await expect.poll(() => fromEnd(page)).toBeLessThan(2);
  const call = page.locator(".call", { hasText: "a8.txt" });
  await call.locator("summary").click();
  const isAtPlace = await readAt(page, page.locator(".call", { hasText: "a7.txt" }));
  const isUnchanged = async (step) => (await page.shows(".output", ["text of a8"]), isAtPlace(step));
  await page.shows(".to-end", ["To the end ↓"]);

  held.resolve(reads("b", 40));
  await run;
  await pi.prompt("Second");
  await page.shows(".user", ["First", "Second"]);
  await isUnchanged("more steps and a new prompt");
  await page.shows(".to-end", ["New To the end ↓"]);
  expect(await findViolations(page)).toEqual([]);

  await page.reload();
  await isUnchanged("a reload");
  await page.setViewportSize({ width: size.viewport.height, height: 390 });
  await isUnchanged("a rotation");
  await page.setViewportSize(size.viewport);
  await isUnchanged("a rotation back");

  await setHidden(page, true);
  await pi.prompt("Third");
  await setHidden(page, false);
  await page.shows(".user", ["First", "Second", "Third"]);
  await isUnchanged("leaving the tab");
  network.cut();
  await page.shows(".status", ["Reconnecting"]);
  network.mend();
  await page.shows(".status", ["Live"]);
  await isUnchanged("a reconnection");

  await visit("Long 0");
  await page.locator(".user", { hasText: /^Long 54$/ }).waitFor();
  await expect.poll(() => fromEnd(page)).toBeLessThan(2);
  await page.evaluate("scrollTo(0, 0)");
  const first = page.locator(".user", { hasText: /^Long 54$/ });
  const { y } = await first.boundingBox();
  await page.getByRole("button", { name: "Show earlier" }).click();
  await page.shows(".user >> nth=0", ["Long 0"]);
  await expect.poll(async () => Math.abs((await first.boundingBox()).y - y)).toBeLessThan(3);
  const isAtEarlyTurn = await readAt(page, page.locator(".user", { hasText: /^Long 20$/ }));
  await visit("Short 0");
  await goBack("Long 0");
  await isAtEarlyTurn("another tile and Back");
  await page.reload();
  await isAtEarlyTurn("a reload with earlier turns");
  await goBack("First");
  await isUnchanged("a tile and Back");

  if (size === PHONE) {
    await tap(page.getByRole("button", { name: "Sessions" }));
    expect([await page.locator("aside").isVisible(), await findViolations(page)]).toEqual([true, []]);
    await goBack("First");
    await expect.poll(() => page.locator("aside").isVisible()).toBe(false);
    await isUnchanged("an overlay and Back");
  }

  await page.getByRole("button", { name: "To the end" }).click();
  pi.model.script(PROSE);
  await pi.prompt("Fourth");
  await page.shows(".user >> nth=-1", ["Fourth"]);
  await expect.poll(() => fromEnd(page)).toBeLessThan(2);
  await page.shows(".to-end", []);
});
