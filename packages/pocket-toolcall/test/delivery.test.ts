// What becomes of a device's message when something comes between it and the model.
import { join } from "node:path";
import { REPORT_CHANNEL } from "@pi-consort/contracts";
import { startTerminal, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { PHONE, useBrowser } from "./browser.ts";
import { pairDevice } from "./device.ts";
import { control, ENTRY, pairingLinkOf } from "./helpers.ts";
import { bash, button, field, say } from "./paired.ts";

const open = useBrowser();

const ALT_UP = "\x1b[1;3A";

const waitFor = (file) => bash(`while [ ! -e ${file} ]; do sleep 0.05; done`);
const receiptOf = (device, text) => device.stream.state.control.receipts.findLast(({ preview }) => preview === text);
const becomes = (device, text, state) => expect.poll(() => receiptOf(device, text)?.state, text).toBe(state);
const runsCall = (device) => expect.poll(() => device.stream.state.items.at(-1)?.status).toBe("running");
const ends = (device, how) => expect.poll(() => device.stream.state.session.lastRun).toBe(how);

it("tells the truth about a terminal's queue: Alt+Up, templates, a revoked device and /pocket stop", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/prompts/greet.md", "Say hello to $1");
  const pi = await startTerminal(sandbox, { extensions: [ENTRY], rows: 60 });
  const pair = async () => {
    const findLink = () => pi.screen.match(/http:\S+/g)?.at(-1);
    const before = findLink();
    pi.submit("/pocket control");
    await expect.poll(findLink).not.toBe(before);
    const device = await pairDevice(findLink());
    await device.follow();
    return device;
  };

  // The terminal's message is in the queue before Pi is shared, and must not pass for the phone's.
  pi.model.script(waitFor("a"), waitFor("b"));
  pi.submit("work");
  await expect.poll(() => pi.model.requests.length).toBe(1);
  pi.submit("early");
  await pi.see("Steering: early");
  const phone = await pair();
  await phone.say("taken back");
  await pi.see("Steering: taken back");
  sandbox.write("project/a", "");
  await expect.poll(() => pi.model.requests.length).toBe(2);
  await expect.poll(() => phone.stream.state.items.some(({ text }) => text === "early")).toBe(true);
  await runsCall(phone);
  expect(receiptOf(phone, "taken back").state).toBe("queued");

  pi.type(ALT_UP);
  await becomes(phone, "taken back", "failed");
  pi.press("ctrl+c");
  await pi.seeGo("taken back");
  pi.submit("/greet you");
  await pi.see("Steering: Say hello to you");
  sandbox.write("project/b", "");
  await ends(phone, "finished");
  expect(pi.model.said("user")).toEqual(["work", "early", "Say hello to you"]);
  expect(receiptOf(phone, "taken back").state).toBe("failed");

  // Sent from the terminal after all, it must not be offered for a retry.
  pi.model.script(waitFor("c"));
  await phone.say("more work");
  await runsCall(phone);
  await phone.say("sent twice?");
  await pi.see("Steering: sent twice?");
  pi.type(ALT_UP);
  await becomes(phone, "sent twice?", "failed");
  pi.press("enter");
  await pi.see("Steering: sent twice?");
  sandbox.write("project/c", "");
  await becomes(phone, "sent twice?", "sent");
  await ends(phone, "finished");

  pi.model.script(waitFor("d"));
  await phone.say("last work");
  await runsCall(phone);
  await phone.say("stolen steer");
  await phone.say("stolen follow-up", { deliverAs: "followUp" });
  await pi.see("Steering: stolen steer");
  await pi.see("pocket: 1 message queued");
  pi.submit("/pocket devices revoke all");
  await pi.seeGo("message queued");
  const tablet = await pair();
  await becomes(tablet, "stolen steer", "failed");
  await becomes(tablet, "stolen follow-up", "failed");
  await tablet.say("unshared steer");
  await pi.see("Steering: unshared steer");
  pi.submit("/pocket stop");
  await pi.see("no longer served");
  sandbox.write("project/d", "");
  await expect
    .poll(() => pi.model.said("user").slice(-3))
    .toEqual(["last work", expect.stringContaining("withdrawn"), expect.stringContaining("withdrawn")]);
  expect(JSON.stringify(pi.model.requests)).not.toMatch(/stolen|unshared/);
  await pi.see("message was withdrawn");
});

it("leaves nothing in the queue of a Pi with no terminal, after Stop or for a revoked device", async () => {
  const { sandbox, pi, link } = await control();
  const phone = await pairDevice(link);
  await phone.follow();
  pi.model.script(waitFor("never"));
  await phone.say("work");
  await runsCall(phone);
  await phone.say("stopped steer");
  await phone.say("stopped follow-up", { deliverAs: "followUp" });
  await phone.act({ type: "stop" });
  pi.model.script(waitFor("go"));
  await phone.say("after the stop");
  await becomes(phone, "after the stop", "sent");
  await runsCall(phone);
  expect(["stopped steer", "stopped follow-up"].map((text) => receiptOf(phone, text).state)).toEqual([
    "failed",
    "failed",
  ]);

  const tablet = await pairDevice(await pairingLinkOf(pi), "Tablet");
  await tablet.say("stolen steer");
  await tablet.say("stolen follow-up", { deliverAs: "followUp" });
  await phone.say("own follow-up", { deliverAs: "followUp" });
  await pi.prompt("/pocket devices");
  const [, id] = /(\S+) +Tablet/.exec(pi.notices.join("\n"));
  await pi.prompt(`/pocket devices revoke ${id}`);
  const from = pi.frames.length;
  sandbox.write("project/go", "");
  await pi.waitFor(({ type }) => type === "agent_settled", from);
  // A follow-up belongs to the run, so nobody is told that Pi has finished before it.
  expect(pi.model.said("user").at(-1)).toBe("own follow-up");
  await becomes(phone, "stolen follow-up", "failed");
  expect(JSON.stringify(pi.model.requests)).not.toMatch(/stolen|stopped (steer|follow-up)|withdrawn/);
  expect(pi.errors).toEqual([]);
});

it("keeps a device's text in one place through Stop, an edit at the terminal and /new", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/prompts/greet.md", "Say hello to $1");
  const pi = await startTerminal(sandbox, { extensions: [ENTRY], rows: 60 });
  pi.submit("/pocket control");
  await pi.see(/▀{30}/);
  const phone = await pairDevice(/http:\S+/.exec(pi.screen)[0]);
  const work = async (file, ...steering) => {
    pi.model.script(waitFor(file));
    await phone.say("work");
    await runsCall(phone);
    for (const text of steering) await phone.say(text);
    await expect.poll(() => pi.screen.match(/Steering: /g)?.length).toBe(steering.length);
  };

  for (const steering of [["yes", "yes", "a\ttab"], ["/greet you"]]) {
    await work("never", ...steering);
    pi.submit("yes");
    pi.type("half typed");
    await pi.see("half typed");
    await phone.act({ type: "stop" });
    await ends(phone, "stopped");
    pi.press("enter");
    await ends(phone, "finished");
    expect(pi.model.said("user").slice(-2)).toEqual(["work", "yes\n\nhalf typed"]);
    const { receipts } = phone.stream.state.control;
    expect(receipts.slice(-steering.length).map(({ state }) => state)).toEqual(steering.map(() => "failed"));
  }

  await work("a", "one", "two");
  pi.type(ALT_UP);
  await becomes(phone, "two", "failed");
  pi.type(" please");
  pi.press("enter");
  await pi.see("Steering: one");
  sandbox.write("project/a", "");
  await ends(phone, "finished");
  expect(pi.model.said("user").at(-1)).toBe("one\n\ntwo please");
  for (const text of ["one", "two"])
    expect(receiptOf(phone, text)).toMatchObject({ state: "sent", note: expect.stringContaining("from the terminal") });

  await work("never", "cut off", "cut off too");
  pi.submit("/new");
  await expect.poll(() => phone.stream.hasEnded).toBe(true);
  await expect.poll(() => phone.follow().then(({ state }) => state.items, String)).toEqual([]);
  for (const text of ["cut off", "cut off too"]) await becomes(phone, text, "failed");
});

it("drops a rewound card and an old answer, and gives the model a message that /quit cut off once", async () => {
  const sandbox = useSandbox();
  const commands = sandbox.write(
    "commands.mjs",
    `export default (pi) => {
       pi.registerCommand("back", { handler: (_, ctx) =>
         ctx.navigateTree(ctx.sessionManager.getBranch().findLast((entry) => entry.message?.role === "user").id) });
       pi.registerCommand("answer", { handler: () =>
         pi.events.emit("${REPORT_CHANNEL}", { text: "Nothing was sent.", level: "info" }) }); };`,
  );
  const args = ["--session-dir", join(sandbox.root, "sessions")];
  const pi = await startTerminal(sandbox, { extensions: [ENTRY, commands], args, rows: 60 });
  pi.submit("/pocket control");
  await pi.see(/▀{30}/);
  const page = await open(/http:\S+/.exec(pi.screen)[0], PHONE);
  await field(page).waitFor();
  pi.submit("/answer");
  await page.shows(".notice", ["Nothing was sent."]);
  await say(page, "First");
  await page.shows(".status, .notice, .receipt", ["Live", "Sent First"]);
  await say(page, "Second");
  await page.shows(".status, .receipt", ["Live", "Sent Second"]);
  pi.submit("/back");
  await page.shows(".user, .receipt", ["First"]);
  await page.reload();
  await page.shows(".user, .receipt", ["First"]);

  pi.press("ctrl+c");
  pi.model.script(bash("echo begun; sleep 600"));
  await say(page, "Work");
  await page.shows(".tail", ["begun"]);
  await say(page, "Cut off");
  await pi.see("Steering: Cut off");
  pi.submit("/quit");
  await page.shows(".receipt", [expect.stringMatching(/^Failed Cut off/)]);
  expect(await page.texts(".user")).not.toContain("Cut off");
  await pi.see("To resume");
  const next = await startTerminal(sandbox, { extensions: [ENTRY], args: [...args, "--pocket", "-c"] });
  await button(page, "Retry").click();
  await expect
    .poll(() => next.model.said("user"))
    .toEqual(["First", "Work", expect.stringContaining("withdrawn"), "Cut off"]);
});

it("keeps a stopped message from the model, though another extension passes it on only afterwards", async () => {
  const sandbox = useSandbox();
  const slow = sandbox.write(
    "slow.mjs",
    `import { existsSync } from "node:fs";
     export default (pi) => pi.on("input", async ({ text }) => {
       while (text === "late" && !existsSync("pass")) await new Promise((resolve) => setTimeout(resolve, 20));
     });`,
  );
  const pi = await startTerminal(sandbox, { extensions: [ENTRY, slow], rows: 60 });
  pi.submit("/pocket control");
  await pi.see(/▀{30}/);
  const phone = await pairDevice(/http:\S+/.exec(pi.screen)[0]);
  await phone.follow();
  pi.model.script(waitFor("never"), "Done.");
  await phone.say("work");
  await runsCall(phone);
  await phone.say("first");
  await pi.see("Steering: first");
  await phone.say("late");
  await becomes(phone, "late", "queued");
  await phone.act({ type: "stop" });
  await ends(phone, "stopped");
  sandbox.write("project/pass", "");
  await pi.see("Done.");
  expect(pi.model.said("user")).toEqual(["work", expect.stringContaining("withdrawn")]);
  expect(receiptOf(phone, "late").state).toBe("failed");
});
