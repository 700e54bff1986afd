import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";
import { launchBrowser } from "@pi-consort/testkit/browser";
import axe from "axe-core/axe.min.js";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

export const IS_FIREFOX = Boolean(process.env.FIREFOX);
/** The window's width with its scroll bar, unless something sticks out. */
export const PAGE_WIDTH = "document.documentElement.scrollWidth + innerWidth - document.documentElement.clientWidth";

export const PHONE = { viewport: { width: 390, height: 800 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** The page's pauses, in milliseconds, and what a test has in their place: a new prompt's lock, and two polls. */
const SHORTER_PAUSES = { 700: 0, 1500: 400, 2000: 500 };

function shortenPauses(pauses) {
  window.pauses = pauses;
  for (const name of ["setTimeout", "setInterval"]) {
    const set = window[name];
    window[name] = (run, ms, ...args) => set(run, pauses[ms] ?? ms, ...args);
  }
}

/** Gives `open(link, options)`. Each page is a device of its own, with its own storage. */
export function useBrowser(launchOptions) {
  let browser;
  // The files that a worker runs share one, which Playwright closes as the worker ends.
  beforeAll(async () => {
    browser = await (launchOptions ? launchBrowser(launchOptions) : (globalThis.sharedBrowser ??= launchBrowser()));
  });
  afterAll(() => launchOptions && browser.close());

  return async function open(link, { status = /Live|Another/, hasClock = false, ...options } = {}) {
    const context = await browser.newContext(options);
    await context.addInitScript(shortenPauses, SHORTER_PAUSES);
    const page = await context.newPage();
    const [errors, requests] = [[], []];
    onTestFinished(() => context.close());
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("request", (request) => requests.push(request.url()));
    if (hasClock) await page.clock.install();
    await page.goto(link);
    const texts = async (selector) =>
      (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
    const shows = (selector, expected) => expect.poll(() => texts(selector)).toEqual(expected);
    if (status) await shows(".status", [expect.stringMatching(status)]);
    return Object.assign(page, { errors, seen: requests, texts, shows });
  };
}

/** What axe finds, in the page's present colours. `runOnly` names some of its rules. */
export async function findViolations(page, runOnly) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(`${axe.source}; undefined`);
  const options = { iframes: false, resultTypes: ["violations"], selectors: false, preload: false, runOnly };
  return page.evaluate(
    async (options) => (await window.axe.run(options)).violations.map(({ id, nodes }) => [id, nodes[0].html]),
    options,
  );
}

/** Clicks a button, and gives the label that it takes on, however briefly. */
export async function clickForLabel(button) {
  const watch = await button.evaluateHandle((element) => ({
    label: new Promise((resolve) => {
      const everything = { subtree: true, childList: true, characterData: true };
      new MutationObserver(() => resolve(element.textContent)).observe(element, everything);
    }),
  }));
  await button.click();
  return watch.evaluate(({ label }) => label);
}

/** No browser hides a tab that a test drives, so the page is only told so. */
export const setHidden = (page, value) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);

/** A way to Pi that the test can cut, as a phone's network is. It lists the requests that came through. */
export async function useNetwork(link) {
  const url = new URL(link);
  const target = { host: url.hostname, port: Number(url.port) };
  const network = { isUp: true, requests: [] };
  const server = createServer((incoming, outgoing) => {
    if (!network.isUp) return incoming.socket.destroy();
    const { method, url: path, headers } = incoming;
    network.requests.push(path);
    const call = request({ ...target, method, path, headers, agent: false }, (response) =>
      pipeline(response, outgoing.writeHead(response.statusCode, response.headers), () => undefined),
    );
    outgoing.on("close", () => call.destroy());
    incoming.pipe(call.on("error", () => incoming.socket.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  url.port = server.address().port;
  return Object.assign(network, {
    link: url.href,
    cut: () => ((network.isUp = false), server.closeAllConnections()),
    mend: () => (network.isUp = true),
  });
}
