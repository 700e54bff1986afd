import { launchBrowser } from "@pi-consort/testkit/browser";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

export const PHONE = { viewport: { width: 390, height: 800 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** Gives `open(link, options)`. Each page is a device of its own, with its own storage. */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  return async function open(link, { status = /Live|Another/, ...options } = {}) {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const [errors, requests] = [[], []];
    onTestFinished(() => context.close());
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(link);
    const texts = async (selector) =>
      (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
    const shows = (selector, expected) => expect.poll(() => texts(selector)).toEqual(expected);
    if (status) await shows(".status", [expect.stringMatching(status)]);
    return Object.assign(page, { errors, seen: requests, texts, shows });
  };
}
