import { addTarball, until, SANDBOX_SWITCH, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { DESKTOP, IS_FIREFOX, PHONE, useBrowser } from "./browser.ts";
import { control, pairingLinkOf } from "./helpers.ts";
import { APPROVALS, button, checkScreen, field, holds, say, startTunnel, WAIT_FOR_GO } from "./paired.ts";

const open = useBrowser();

/** Pastes a picture of noise, which no format can make small. */
const pasteImage = (page, width, height) =>
  field(page).evaluate(
    async (box, size) => {
      const canvas = Object.assign(box.ownerDocument.createElement("canvas"), size);
      const pixels = canvas.getContext("2d").createImageData(size.width, size.height);
      new Uint32Array(pixels.data.buffer).forEach((_, at, all) => (all[at] = 0xff000000 + Math.random() * 0xffffff));
      canvas.getContext("2d").putImageData(pixels, 0, 0);
      const file = new File([await new Promise((resolve) => canvas.toBlob(resolve))], "photo.png", {
        type: "image/png",
      });
      const clipboardData = { files: [file], types: ["Files"] };
      box.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    },
    { width, height },
  );

it("sends, steers, queues and stops from a phone while a desktop watches, from the installed tarball", async () => {
  const sandbox = useSandbox();
  await addTarball(sandbox, "pocket-toolcall");
  const { pi, link } = await control({ sandbox, entry: [] });
  const phone = await open(link, { ...PHONE, hasTouch: true });
  const desktop = await open(await pairingLinkOf(pi), DESKTOP);

  pi.model.script(WAIT_FOR_GO);
  // Playwright can't give Firefox a touch screen.
  if (!IS_FIREFOX) {
    await field(phone).fill("Start");
    await field(phone).press("Enter");
    await holds(field(phone), "Start\n");
  }
  await say(phone, "Start");
  await phone.shows(".receipt", ["Sent Start"]);
  await until(
    () => pi.model.requests.length === 1,
    () => "No run began.",
  );
  await field(phone).fill("Afterwards");
  await phone.getByRole("radio", { name: "Follow up" }).check();
  await checkScreen(phone, "composer");
  await button(phone, "Send").click();
  await desktop.shows(".receipt", ["Queued to follow up Afterwards"]);
  await field(desktop).fill("Turn left");
  await field(desktop).dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await holds(field(desktop), "Turn left");
  await field(desktop).press("Enter");
  await desktop.shows(".receipt", ["Queued to follow up Afterwards", "Queued to steer Turn left"]);
  await checkScreen(desktop, "queued");
  sandbox.write("project/go", "");
  await phone.shows(".user", ["Start", "Turn left", "Afterwards"]);
  await phone.shows(".status, .receipt", ["Live", "Sent Afterwards"]);

  pi.model.script({ tool: "bash", args: { command: "echo begun; sleep 600" } });
  await say(phone, "Again");
  await phone.shows(".tail", ["begun"]);
  await button(phone, "Stop").click();
  await desktop.shows(".status", ["Live"]);
  await button(phone, "Stop").waitFor({ state: "detached" });
  expect([phone.errors, desktop.errors, pi.errors]).toEqual([[], [], []]);
});

it("delivers a message once through a lost answer, a reload and a second tab, and never repeats a Stop", async () => {
  const { sandbox, pi, link } = await control();
  const tunnel = await startTunnel(link);
  const page = await open(tunnel.link, PHONE);

  tunnel.cutsBeforeAnswer = true;
  await say(page, "one");
  await until(
    () => tunnel.isCut && pi.model.requests.length === 1,
    () => "It did not arrive.",
  );
  await say(page, "two");
  await page.shows(".receipt:last-child", [expect.stringMatching(/^Sending two.*back in reach/)]);
  await field(page).fill("a draft");
  await checkScreen(page, "cut");
  await page.reload();
  await page.shows("h1", ["No Pi answers"]);
  await checkScreen(page, "no-pi");
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  tunnel.mend();
  await holds(field(tab), "a draft");
  await button(tab, "Send").click();
  await tab.close();
  await page.shows(".user", ["one", "two", "a draft"]);
  await page.shows(".status, .receipt", ["Live", "Sent a draft"]);
  await holds(field(page), "");

  pi.model.script(WAIT_FOR_GO, "Went through.");
  await say(page, "three");
  await page.shows(".status, .receipt", ["Working", "Sent three"]);
  tunnel.cut();
  const tried = tunnel.actionsTried;
  await button(page, "Stop").click();
  await until(
    () => tunnel.actionsTried > tried,
    () => "Stop was not tried.",
  );
  await page.reload();
  tunnel.mend();
  await say(page, "four");
  await page.shows(".receipt", ["Queued to steer four"]);
  sandbox.write("project/go", "");
  await page.getByText("Went through.").waitFor();
  expect(pi.model.said("user").filter((text) => !text.includes("link"))).toEqual([
    "one",
    "two",
    "a draft",
    "three",
    "four",
  ]);
});

it("shows the sandbox's status as it changes, switches it, and names a command that asks to leave it", async () => {
  const sandbox = useSandbox();
  const { pi, link } = await control({ sandbox, extensions: [APPROVALS, sandbox.write("switch.mjs", SANDBOX_SWITCH)] });
  const page = await open(link, PHONE);
  await page.shows(".icon-settings .sandbox", ["sandbox off"]);
  await button(page, /^Settings/).click();
  await page.getByLabel("Sandbox", { exact: true }).selectOption("on");
  await page.shows(".icon-settings .sandbox", ["sandbox on"]);
  await pi.prompt("/break");
  await page.getByText("can't start, so commands are refused").waitFor();
  await checkScreen(page, "sandbox-settings");
  await page.keyboard.press("Escape");
  pi.model.script({ tool: "bash", args: { command: "false", outside: true } }, "Done.");
  await say(page, "go");
  await page.getByText("bash (outside)").waitFor();
  await page.shows(".icon-settings .sandbox", ["sandbox unavailable"]);
  await checkScreen(page, "sandbox");
});

it("keeps a draft and a failed message with their images, completes commands, and changes the settings", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/prompts/review.md", "---\ndescription: Review the code\n---\nPlease review $1");
  sandbox.write("agent/skills/release/SKILL.md", "---\nname: release\ndescription: Cut a release\n---\nSteps");
  const { pi, link } = await control({ sandbox, extensions: [APPROVALS] });
  const page = await open(link, PHONE);

  await field(page).fill("/re");
  await page.shows("[role=option] strong", ["/review", "/skill:release"]);
  await checkScreen(page, "completion");
  await field(page).press("ArrowDown");
  await field(page).press("Enter");
  await holds(field(page), "/skill:release ");
  await field(page).fill("/rev");
  await page.getByRole("option", { name: "/review" }).click();
  await field(page).pressSequentially("cart.ts\n");
  await page.shows(".user", ["Please review cart.ts"]);

  await pasteImage(page, 2400, 900);
  await page.getByAltText("Image 1").waitFor();
  await page.locator("[type=file]").setInputFiles(sandbox.write("notes.png", "not a picture"));
  await page.shows(".notice", ["notes.png was not attached. It is not an image that this browser can read."]);
  await say(page, "/compact this");
  await page.shows(".receipt[data-state=failed] :is(p, small)", [
    "Failed [1 image] /compact this",
    "A command takes no images.",
  ]);
  await page.reload();
  await button(page, "Retry").click();
  await button(page, "Retry").waitFor();
  await checkScreen(page, "failed");
  await button(page, "Edit").click();
  await holds(field(page), "/compact this");
  await field(page).fill("What is this?");

  await button(page, /^Settings/).click();
  await page.getByLabel("Model").selectOption("scripted/two");
  await page.getByLabel("Approvals mode").selectOption("ask");
  await page.shows(".icon-settings", ["two · ask"]);
  await checkScreen(page, "settings");
  await button(page, /^Compact/).click();
  await page.shows(".notice", [expect.stringContaining("Compaction failed")]);
  await button(page, "Dismiss notice").click();
  await button(page, /^Settings/).click();
  await button(page, /^New session/).click();
  await page.shows("h1, .user, .notice", ["New session"]);

  await page.reload();
  await holds(field(page), "What is this?");
  await expect.poll(() => page.getByAltText("Image 1").getAttribute("src")).toMatch(/^data:image\/jpeg/);
  await checkScreen(page, "image");
  await button(page, "Send").click();
  await page.shows(".assistant", ["Reply 2."]);
  const [text, image] = pi.model.last.messages.at(-1).content;
  expect([text.text, image.mimeType, image.data.length < 1.6e6]).toEqual(["What is this?", "image/jpeg", true]);

  await say(page, "/pocket devices");
  await page.shows(".notice", [expect.stringMatching(/(Chrome|Firefox) on \w+, paired/)]);
  await button(page, "Dismiss notice").click();
  await page.reload();
  await page.shows(".status, .notice", ["Live"]);
  expect([page.errors, pi.errors]).toEqual([[], []]);
});
