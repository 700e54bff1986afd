// A seeded mix of all that can come between a phone's message and the model. SEED=7 tries another mix.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startRpc, startTerminal, useSandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import { expect, it, onTestFailed } from "vitest";
import { PHONE, useBrowser } from "./browser.ts";
import { ENTRY, pairingLinkOf } from "./helpers.ts";
import { bash, field, startTunnel } from "./paired.ts";

const open = useBrowser();

const SEED = Number(process.env.SEED ?? 2);
const WEIGHTS = {
  steer: 6,
  followUp: 4,
  answer: 3,
  call: 2,
  stop: 3,
  compact: 2,
  reloadPi: 1,
  reloadPage: 1,
  cut: 2,
  retry: 2,
};
const PLAN = fc.array(
  fc.oneof(...Object.entries(WEIGHTS).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight }))),
  { minLength: 50, maxLength: 50 },
);

/** Pi refuses to reload while it works. */
const RELOAD = `export default (pi) =>
  pi.registerCommand("again", { handler: async (_args, ctx) => void (ctx.isIdle() && (await ctx.reload())) });`;

/** Other extensions take their time, before and after this one, which opens the gaps between Pi's events. */
const SLOW = `export default (pi) => {
  for (const event of ["input", "before_agent_start", "message_start", "agent_settled", "session_shutdown"])
    pi.on(event, () => new Promise((resolve) => setTimeout(resolve, 15)));
};`;

const START = {
  async "a terminal"(sandbox, options) {
    const pi = await startTerminal(sandbox, { ...options, rows: 50 });
    pi.submit("/pocket control");
    await pi.see(/▀{30}/);
    return { pi, link: /http:\S+/.exec(pi.screen)[0] };
  },
  async "no terminal"(sandbox, options) {
    const pi = await startRpc(sandbox, options);
    return { pi, link: await pairingLinkOf(pi) };
  },
};

function listUserMessages(folder) {
  const lines = globSync(join(folder, "*.jsonl")).flatMap((file) =>
    readFileSync(file, "utf8").split("\n").slice(0, -1),
  );
  return lines
    .map((line) => JSON.parse(line).message)
    .flatMap((one) => (one?.role === "user" ? one.content[0].text : []));
}

it.each(Object.keys(START))("reads each text once, or fails and keeps it, in a Pi with %s", async (kind) => {
  const sandbox = useSandbox();
  const sessions = join(sandbox.root, "sessions");
  sandbox.write("agent/settings.json", { compaction: { keepRecentTokens: 1 } });
  const extensions = [
    sandbox.write("early.mjs", SLOW),
    ENTRY,
    sandbox.write("late.mjs", SLOW),
    sandbox.write("again.mjs", RELOAD),
  ];
  const { pi, link } = await START[kind](sandbox, { extensions, args: ["--session-dir", sessions] });
  const tunnel = await startTunnel(link);
  const page = await open(tunnel.link, PHONE);

  // The model answers only when the plan says so, until the plan is through.
  const waiting = [];
  let isThrough = false;
  pi.model.script(...Array(500).fill(() => (isThrough ? "Done." : new Promise((resolve) => waiting.push(resolve)))));
  const answer = (reply) => waiting.splice(0).forEach((resolve) => resolve(reply));

  // A button may be gone at any moment, as it may under a finger.
  const tap = (name) =>
    page.evaluate(
      (name) => [...document.querySelectorAll("button")].find((one) => one.textContent === name)?.click(),
      name,
    );
  const send = async (text, { isFollowUp = false } = {}) => {
    await field(page).fill(text);
    if (isFollowUp) await page.evaluate(() => document.querySelector(".delivery label:last-child input")?.click());
    await expect.poll(() => tap("Send").then(() => field(page).inputValue())).toBe("");
  };
  const texts = [];
  const sendText = (options) => (texts.push(`Text ${texts.length + 1}.`), send(texts.at(-1), options));
  const finishRun = () =>
    expect.poll(async () => (answer("Done."), tunnel.isCut || (await page.texts(".status"))[0] === "Live")).toBe(true);
  const steps = {
    steer: sendText,
    followUp: () => sendText({ isFollowUp: true }),
    answer: () => answer("Done."),
    call: () => answer(bash("true")),
    stop: () => tap("Stop"),
    compact: () => finishRun().then(() => send("/compact")),
    reloadPi: () => finishRun().then(() => send("/again")),
    reloadPage: async () => (mend(), await page.reload(), field(page).waitFor()),
    cut: () => (tunnel.isCut ? mend() : texts.length % 2 === 0 ? tunnel.cut() : (tunnel.cutsBeforeAnswer = true)),
    retry: () => tap("Retry"),
  };
  const mend = () => Object.assign(tunnel, { isCut: false, cutsBeforeAnswer: false });
  const [plan] = await fc.sample(PLAN, { seed: SEED, numRuns: 1 });
  const begun = [];
  // A timeout does not say where the test stood.
  onTestFailed(() => console.error(`Seed ${SEED} got as far as: ${begun.join(" ")}`));
  for (const step of plan) {
    begun.push(step);
    await steps[step]();
    // Without this, the whole plan would be over before Pi has seen most of it.
    await expect
      .poll(async () => tunnel.isCut || (await page.texts(".receipt[data-state=sending]")).length === 0)
      .toBe(true);
  }
  mend();
  isThrough = true;
  answer("Done.");

  await page.shows(".status, .receipt[data-state=sending]", ["Live"]);
  // Whatever is still in Pi's queue comes out with one more run.
  await sendText();
  await page.shows(".status, .receipt:not([data-state=failed])", ["Live", `Sent ${texts.at(-1)}`]);
  const read = listUserMessages(sessions).filter((text) => texts.includes(text));
  const kept = (await page.texts(".receipt[data-state=failed] p")).flatMap((text) => /Text \d+\./.exec(text) ?? []);
  expect([...read, ...kept].sort(), `seed ${SEED}: ${plan.join(" ")}`).toEqual(texts.toSorted());
  expect(read.length).toBeGreaterThan(1);
});
