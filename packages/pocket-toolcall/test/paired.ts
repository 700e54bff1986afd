// What the tests of the paired page share.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { REPO_ROOT } from "@pi-consort/testkit";
import { expect, onTestFinished } from "vitest";
import { findViolations } from "./browser.ts";

export const [APPROVALS, ASK_EVENTS, CHANGES] = ["approvals", "ask-events", "changes"].map((name) =>
  join(REPO_ROOT, "packages", name, "dist/extension/index.ts"),
);

export const bash = (command) => ({ tool: "bash", args: { command } });
export const WAIT_FOR_GO = bash("while [ ! -e go ]; do sleep 0.05; done");

/** Pi's own dialog stays open, as at a terminal that nobody sits at. */
export const leaveDialogsOpen = (pi) => void (pi.onDialog = () => new Promise(() => undefined));

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const field = (page, name = "Message") => page.getByRole("textbox", { name, exact: true });
export const holds = (box, text) => expect.poll(() => box.inputValue()).toBe(text);

export async function say(page, text) {
  await field(page).fill(text);
  await button(page, "Send").click();
}

/** The screen fits its window, and axe finds nothing in light or dark. SCREENSHOTS names a folder for pictures. */
export async function checkScreen(page, name) {
  await page.locator(".prompt > :disabled").waitFor({ state: "detached" });
  const { width } = page.viewportSize();
  // The two differ only in their colours, which only these rules look at.
  for (const [colorScheme, rules] of [["dark", ["color-contrast", "link-in-text-block"]], ["light"]]) {
    await page.emulateMedia({ colorScheme });
    const { SCREENSHOTS } = process.env;
    if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}-${width}-${colorScheme}.png`) });
    expect(await findViolations(page, rules), `${name} in ${colorScheme}`).toEqual([]);
  }
  expect(await page.evaluate("document.documentElement.scrollWidth"), name).toBeLessThanOrEqual(width);
}

/** A tunnel to the link's address. While it `isCut`, only the page's own files and Pi's proof get through. */
export async function startTunnel(link) {
  const target = new URL(link);
  const server = createServer((incoming, outgoing) => {
    const { url: path, method, headers } = incoming;
    const isAction = path.endsWith("/action");
    if (isAction) tunnel.actionsTried++;
    if (tunnel.isCut && /^\/(pis|pair)/.test(path)) return outgoing.writeHead(502).end();
    const call = request(
      { host: target.hostname, port: target.port, path, method, headers, agent: false },
      (answer) => {
        if (isAction && tunnel.cutsBeforeAnswer) return tunnel.cut();
        answer.on("error", () => outgoing.destroy()).pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      },
    );
    outgoing.on("close", () => call.destroy());
    incoming.pipe(call.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const tunnel = {
    link: `http://127.0.0.1:${server.address().port}/${target.hash}`,
    actionsTried: 0,
    isCut: false,
    /** The next action reaches Pi, and its answer is lost. */
    cutsBeforeAnswer: false,
    cut() {
      Object.assign(tunnel, { isCut: true, cutsBeforeAnswer: false });
      server.closeAllConnections();
    },
    mend: () => void (tunnel.isCut = false),
  };
  return tunnel;
}
