// What the page says of a session that is not its Pi's own, and the reader's place in it.
import { rmSync } from "node:fs";
import { useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { setHidden, useBrowser, useNetwork } from "./browser.ts";
import { control, otherSession, said } from "./helpers.ts";
import { button, checkScreen, field, holds } from "./paired.ts";

const PHONE = { viewport: { width: 390, height: 844 } };
const RELOAD = `export default (pi) => pi.registerCommand("again", { handler: (_args, ctx) => ctx.reload() });`;

const open = useBrowser();

const turns = (name) =>
  Array.from({ length: 20 }, (_, i) => [said("user", `${name} ${i}`), said("assistant", "Words. ".repeat(60))]).flat();

async function visit(page, title) {
  await button(page, "Sessions").click();
  await page.locator(".tile").getByRole("link", { name: title }).click();
  await page.shows("h1", [title]);
}

it("says whether a tile's session runs, and keeps the text when the network or the file goes", async () => {
  const sandbox = useSandbox();
  const gone = otherSession(sandbox, "gone", [said("user", "Doomed")]);
  const { pi, link } = await control({ sandbox });
  pi.model.script("Done here");
  await pi.prompt("Mine");
  const { pi: neighbour } = await control({ sandbox });
  const answer = Promise.withResolvers();
  neighbour.model.script(() => answer.promise);
  const run = neighbour.prompt("Theirs");
  const network = await useNetwork(link);
  const page = await open(network.link, PHONE);
  await field(page).fill("A draft");

  await visit(page, "Theirs");
  await page.shows(".status", ["Another Pi is working"]);
  await expect.poll(() => page.title()).toBe("Working · Theirs");
  await checkScreen(page, "tile-running");
  await setHidden(page, true);
  answer.resolve("Done there");
  await run;
  await expect.poll(() => page.title()).toBe("Theirs");
  await setHidden(page, false);
  await page.shows(".status, .assistant", ["Another session", "Done there"]);
  await page.goBack();
  await page.shows(".status, .user", ["Live", "Mine"]);

  network.cut();
  await page.shows(".status", ["Reconnecting"]);
  await visit(page, "Doomed");
  await page.shows("main", ["This session loads when Pi can be reached."]);
  await checkScreen(page, "tile-offline");
  await page.goBack();
  await page.shows(".user, .assistant", ["Mine", "Done here"]);
  await holds(field(page), "A draft");

  network.mend();
  await page.shows(".status", ["Live"]);
  await visit(page, "Doomed");
  await page.shows(".user", ["Doomed"]);
  await page.goBack();
  rmSync(gone);
  await page.goForward();
  await page.shows(".banner, .user", ["That session has been deleted.", "Doomed"]);
  await checkScreen(page, "tile-deleted");
});

it("keeps the reader's place when Pi resumes the tile's session or reloads, and under a swipe on the list", async () => {
  const sandbox = useSandbox();
  const sessionPath = otherSession(sandbox, "old", turns("Old"));
  const { pi, link } = await control({ sandbox, extensions: [sandbox.write("reload.mjs", RELOAD)] });
  const page = await open(link, PHONE);
  await visit(page, "Old 0");
  const row = page.locator(".user", { hasText: /^Old 7$/ });
  await row.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 200));
  await page.shows(".to-end", ["To the end ↓"]);
  const { y } = await row.boundingBox();
  const isAtPlace = (step) =>
    expect.poll(async () => Math.abs((await row.boundingBox())?.y - y), { message: step }).toBeLessThan(3);

  await pi.send({ type: "switch_session", sessionPath });
  await page.shows(".status, .banner, .back", ["Live"]);
  await field(page).waitFor();
  await isAtPlace("a resume");

  await pi.prompt("/again");
  pi.model.script("After the reload");
  await pi.prompt("More");
  await page.shows(".assistant >> nth=-1", ["After the reload"]);
  await isAtPlace("/reload");

  await button(page, "Sessions").click();
  await page.mouse.move(200, 600);
  await page.mouse.wheel(0, 700);
  await checkScreen(page, "short-list");
  await button(page, "Sessions").click();
  await isAtPlace("a swipe");
});
