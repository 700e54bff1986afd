import { join } from "node:path";
import { launchBrowser } from "@pi-consort/testkit/browser";
import { REPO_ROOT } from "@pi-consort/testkit/paths";
import { startRpc } from "@pi-consort/testkit/rpc";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { type Figure, race } from "./measure.ts";
import { writeSession } from "./sessions.ts";

const UNTIL_DRAWN = `new Promise(function check(done) {
  requestAnimationFrame(() => (document.querySelector(".call") ? setTimeout(done) : check(done)));
})`;

async function linkTo(sandbox: Sandbox, calls: number, callsPerTurn: number): Promise<string> {
  const extensions = [join(REPO_ROOT, "packages/pocket-toolcall/dist/extension/index.ts")];
  const pi = await startRpc(sandbox, { extensions, args: ["--session", writeSession(sandbox, calls, callsPerTurn)] });
  await pi.prompt("/pocket");
  return pi.notices.at(-1) ?? "";
}

export default async function benchmark(): Promise<Figure[]> {
  const sandbox = new Sandbox();
  const browser = await launchBrowser();
  const page = await browser.newPage();
  const open = (link: string) => async (): Promise<void> => {
    await page.goto(link);
    await page.evaluate(UNTIL_DRAWN);
  };
  const figures: Figure[] = [];
  for (const [shape, callsPerTurn] of [
    ["in turns of 10", 10],
    ["in one run", Infinity],
  ] as const) {
    const times = await race(
      {
        long: open(await linkTo(sandbox, 10_000, callsPerTurn)),
        short: open(await linkTo(sandbox, 100, callsPerTurn)),
      },
      15,
    );
    figures.push({
      name: `Open 10,000 calls ${shape}`,
      value: times.long,
      baseline: times.short,
      baselineName: "100 calls",
      target: 2,
    });
  }
  await browser.close();
  await sandbox.dispose();
  return figures;
}
