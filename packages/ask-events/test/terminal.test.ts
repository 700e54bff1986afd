import { startTerminal, useSandbox } from "@pi-consort/testkit";
import { describe, expect, it } from "vitest";
import { askCall, COLOUR, ENTRY, eventLog, EXTRAS, holdTimeout, ONE_FORM, WHY } from "./helpers.ts";

const numbered = (name, length) => Array.from({ length }, (_, index) => `${name}-${index}-end`);

async function terminal({ sandbox = useSandbox(), files = {}, other = "", ...options } = {}) {
  for (const [path, content] of Object.entries(files)) sandbox.write(path, content);
  const log = eventLog(sandbox);
  const extensions = [
    ENTRY,
    log.path,
    sandbox.write(
      "other.ts",
      `import { Theme } from "@earendil-works/pi-coding-agent"; export default (pi) => { ${other} };`,
    ),
  ];
  const pi = await startTerminal(sandbox, { extensions, ...options });
  return Object.assign(pi, {
    sandbox,
    events: log.read,
    async ask(reply) {
      pi.model.script(reply);
      pi.submit("go");
      await pi.see(/^─ +\[/m);
    },
    /** Waits for the run to end, and returns the last result. */
    async result() {
      const next = pi.model.requests.length + (pi.model.last.messages.at(-1).role === "toolResult" ? 0 : 1);
      await pi.see(`Reply ${next}.`);
      return pi.model.last.messages.at(-1).details;
    },
  });
}

describe("keys", () => {
  it("answer, note and review a whole form, which then shows each question with its answer", async () => {
    const pi = await terminal();
    await pi.ask(askCall(COLOUR, EXTRAS, WHY));
    pi.press("ctrl+o");
    pi.type("for the logo\r");
    pi.press("down");
    pi.press("ctrl+n");
    pi.type("dark\r");
    pi.press("enter", "space");
    pi.type("21");
    pi.press("left", "right", "shift+tab", "tab", "enter");
    pi.type("line one\nline two\r");
    await pi.see(/\[Review][^]*Note on Green: dark[^]*Submit[^]*Elaborate[^]*Cancel/);
    pi.press("enter");
    expect((await pi.result()).answers).toMatchObject({
      colour: { values: ["green"], note: "for the logo", optionNotes: { green: "dark" } },
      extras: { values: ["docs"] },
      why: { customText: "line one\nline two" },
    });
    expect(pi.screen).toMatch(
      /ask Which colour\? \(3 questions\)\n ✓ Which colour\? → Green \(with a note\)\n ✓ Which extras\? → Docs\n ✓ Why so\? → line one line two\n/,
    );
  });

  it.each([
    ["enter", {}],
    ["ctrl+s", { "tui.input.submit": "ctrl+s", "tui.input.newLine": "enter" }],
  ])("keep a paste of 40 lines through a change of question, with %s to submit", async (submitKey, keybindings) => {
    const pi = await terminal({ files: { "agent/keybindings.json": keybindings } });
    const text = numbered("pasted", 40).join("\n");
    pi.model.script(askCall(WHY, COLOUR));
    pi.type("go");
    pi.press(submitKey);
    await pi.see(`${submitKey} done`);
    pi.paste(text);
    pi.press("tab");
    await pi.see("[Colour]");
    pi.press("shift+tab", submitKey);
    pi.type("1\r1\r");
    await pi.result();
    expect(pi.model.said("toolResult")[0]).toContain(`Typed: ${text}\n`);
  });

  it("complete a file after @, and keep the terminal's cursor in the text for an IME", async () => {
    const pi = await terminal({ files: { "project/src/gardening.ts": "" } });
    await pi.ask(askCall(WHY));
    pi.type("错误 @garde");
    await pi.see("gardening.ts");
    pi.press("tab");
    // Up to 1.10, Pi keeps the @.
    await pi.see(/│ 错误 @?src\/gardening\.ts/);
    const [path] = /@?src\/gardening\.ts/.exec(pi.screen);
    const { cursorX, cursorY } = pi.xterm.buffer.active;
    expect([pi.lines[cursorY], cursorX]).toEqual([`    │ 错误 ${path}`, 12 + path.length]);
    pi.press("enter");
    expect((await pi.result()).answers.why.customText).toBe(`错误 ${path}`);
  });

  it("start typing on the row for it, take a number past nine, and keep a paste's indent", async () => {
    const pi = await terminal();
    await pi.ask(askCall(COLOUR, { id: "many", prompt: "Which?", options: numbered("option", 15) }, EXTRAS));
    pi.press("end");
    pi.type("orange 2\r12\r");
    pi.paste("    if (x)\n  y");
    pi.press("enter", "enter", "enter");
    expect((await pi.result()).answers).toMatchObject({
      colour: { values: ["orange 2"] },
      many: { indices: [12] },
      extras: { values: ["    if (x)\n  y"] },
    });
  });

  it("ask before work is discarded, and leave the user's draft in Pi's editor", async () => {
    const pi = await terminal();
    const asked = Promise.withResolvers();
    pi.model.script(() => asked.promise);
    pi.submit("go");
    pi.type("half a thought");
    await pi.see("half a thought");
    asked.resolve(askCall(COLOUR, EXTRAS));
    await pi.see("[Colour]");
    pi.type("\r1");
    await pi.see("Your draft: half a thought 1");
    pi.press("down", "space", "tab", "escape");
    await pi.see("Discard what you have entered?");
    pi.press("enter");
    await pi.see(/✓ Colour +\[Extras]/);
    pi.press("escape", "down", "enter");
    expect((await pi.result()).cancelled).toBe(true);
    await pi.see(/half a thought\n ?1\n/);
  });
});

it("takes a sentence as a typed answer, whatever it starts with, even if Pi's keybindings use letters", async () => {
  const pi = await terminal({ files: { "agent/keybindings.json": { "tui.select.down": ["down", "j"] } } });
  const drop = { id: "drop", prompt: "Drop the old table?", options: ["Yes, drop it", "No"] };
  await pi.ask(askCall(drop));
  pi.type("no way\r");
  expect((await pi.result()).answers.drop).toEqual({
    values: ["no way"],
    labels: ["no way"],
    indices: [],
    customText: "no way",
  });

  const sentences = [
    "No",
    "2 is fine",
    "3 days",
    "1.5",
    "42",
    " not yet",
    "[sic]",
    "just wait",
    "нет",
    "不要",
    "👍 ok",
  ];
  const keys = [...sentences, "\x1b[110u\x1b[111u", "\x1b[200~1\x1b[201~"];
  const multi = ["1 or 2 more", " lint"];
  const questions = [...keys.map(() => drop), ...multi.map(() => EXTRAS), { ...drop, options: ["2", "4"] }];
  await pi.ask(askCall(...questions.map((question, index) => ({ ...question, id: `q${index}` }))));
  pi.type(`${keys.join("\r")}\r${multi.join("\r\r")}\r\r2\r`);
  await pi.see("[Review]");
  pi.type(" 1 more thing\r");
  await pi.see("Note: 1 more thing");
  pi.press("tab", "enter");
  const answers = Object.values((await pi.result()).answers);
  expect(answers.map(({ customText, indices }) => [customText, indices])).toEqual(
    [...sentences, "no", "1", ...multi, "2"].map((text) => [text.trim(), []]),
  );
});

it("draws a prompt as Markdown, and Enter chooses in a multiple choice that has nothing yet", async () => {
  const pi = await terminal({ columns: 40 });
  const prompt = `Add **these** to \`app\`?\n\n- \x1b]0;owned\x07one &#27;]0;entity&#7;\n\n\`\`\`\n${"x".repeat(60)}END\n\`\`\``;
  await pi.ask(askCall({ ...EXTRAS, prompt, required: true }));
  await pi.see(/^Add these to app\?\n\n- one[^]*xEND[^]*\(choose any, required\)/m);
  expect([pi.raw.includes("owned"), pi.raw.includes("\x1b]0;entity")]).toEqual([false, false]);
  pi.press("enter");
  await pi.see(/\[x] Tests[^]*enter done/);
  pi.press("enter", "enter");
  expect((await pi.result()).answers.extras.values).toEqual(["tests"]);
});

it("rebinds keys with their hints, and names each key that is bad or clashes", async () => {
  const keys = { note: "ctrl+l", next: "ctrl+l", hide: "h", stop: "ctrl+m", previous: "ctl+p" };
  const pi = await terminal({ columns: 200, files: { "agent/ask-events.json": { keys } } });
  await pi.ask(askCall(COLOUR));
  await pi.see(
    /keys.hide: "h" types text[^]*keys.previous: expected a key[^]*keys.next: "ctrl\+l" is also keys.note, so it stays tab[^]*keys.stop: "enter" is also Pi's tui.select.confirm/,
  );
  pi.press("escape");
  await pi.result();

  pi.sandbox.write("agent/ask-events.json", { keys: { note: "Alt+K", next: "ctrl+l", toggle: "ctrl+x", hide: "f2" } });
  await pi.ask(askCall(EXTRAS));
  await pi.see("ctrl+x toggle · enter choose · esc cancel · f2 hide · alt+k note · ctrl+l next");
  pi.type("\x1bOQ");
  await pi.see("f2 shows it");
  pi.press("enter", "space", "ctrl+n", "tab", "down", "ctrl+x", "alt+k");
  pi.type("short\r");
  pi.press("ctrl+l", "enter");
  expect((await pi.result()).answers.extras).toMatchObject({ values: ["docs"], optionNotes: { docs: "short" } });
});

it("Ctrl+C stops the run, even during typing, and loses neither that text nor a queued message", async () => {
  const pi = await terminal();
  const asked = Promise.withResolvers();
  pi.model.script(() => asked.promise);
  pi.submit("go");
  await expect.poll(() => pi.model.requests.length).toBe(1);
  pi.submit("queued words");
  await pi.see("Steering: queued words");
  asked.resolve(askCall(COLOUR));
  await pi.see("[Colour]");
  pi.type("half");
  pi.press("ctrl+c");
  await pi.see(/Stopped before you answered[^]*^ ?queued words/m);
  await pi.idle();
  pi.press("ctrl+u");
  pi.submit("/ask:replay");
  await pi.see(/Type an answer…\n +half/);
  pi.press("ctrl+c");
  await pi.see("Nothing was sent");
  expect(pi.events()[1][1].cancelReason).toBe("aborted");
  expect(pi.screen).not.toContain("Reply");
});

it("counts down to a timeout, which a key stops", async () => {
  const sandbox = useSandbox();
  const { env, fire } = await holdTimeout(sandbox);
  const pi = await terminal({ sandbox, env });
  await pi.ask(askCall(COLOUR));
  await pi.see(/Closes in [4-6]:\d\d/);
  expect(await fire()).toBe(1);
  expect(await pi.result()).toMatchObject({ timedOut: true, answers: {} });
  await pi.see("Nobody answered in time");
  await pi.ask(askCall(COLOUR));
  await pi.see("Closes in");
  pi.press("down");
  await pi.seeGo("Closes in");
  expect(await fire()).toBe(0);
  pi.press("enter");
  expect((await pi.result()).answers.colour.values).toEqual(["green"]);
});

it("the mouse chooses, toggles, switches tab and presses buttons", async () => {
  const pi = await terminal();
  await pi.ask(askCall(COLOUR, EXTRAS));
  await pi.click("( ) Blue");
  await pi.click("[ ] Tests");
  await pi.click("[ ] Docs");
  await pi.see("[x] Docs");
  await pi.click("[x] Tests");
  await pi.see("[ ] Tests");
  await pi.click("✓ Colour");
  await pi.click("( ) Red");
  await pi.click("[ Done ]");
  await pi.click("[ Elaborate ]");
  expect(await pi.result()).toMatchObject({
    mode: "elaborate",
    answers: { colour: { values: ["red"] }, extras: { values: ["docs"] } },
  });
});

describe("it hides nothing", () => {
  const previews = {
    ...COLOUR,
    type: "preview",
    options: COLOUR.options.map((option) => ({
      ...option,
      preview: `# All ${option.label}\n\n${numbered("**fact**", 30).join("\n\n")}`,
    })),
  };

  it("a preview is beside the options, or below them when narrow, and scrolls", async () => {
    const pi = await terminal();
    await pi.ask(askCall(previews));
    await pi.see(/Red +│ All Red/);
    pi.press("down");
    await pi.see("All Green");
    pi.resize(60, 30);
    await pi.see(/Type an answer…\n── Preview.*\nAll Green/);
    pi.type("\x1b[1;2B".repeat(10));
    await pi.see("fact-29-end");
    pi.press("enter");
    expect((await pi.result()).answers.colour.values).toEqual(["green"]);
  });

  it.each(["fullscreen", "regular"])(
    "at 40x12 in %s mode, beside a widget, the arrows reach every line",
    async (mode) => {
      const other = 'pi.on("session_start", (_event, ctx) => ctx.ui.setWidget("w", ["widget one", "widget two"]));';
      const pi = await terminal({ columns: 40, rows: 12, other, args: ["--tui-mode", mode] });
      const options = numbered("option", 12).map((label) => ({
        label,
        description: "\x1b]0;owned\x07错误".repeat(12),
      }));
      await pi.ask(askCall({ prompt: numbered("prompt", 9).join("\n"), options }));
      for (const text of [...numbered("prompt", 9), ...numbered("option", 12)]) {
        while (!pi.screen.includes(text)) {
          const before = pi.screen;
          pi.press("down");
          await expect.poll(() => pi.xterm.modes.synchronizedOutputMode || pi.screen === before).toBe(false);
        }
        expect(pi.screen).toMatch(/\[Q1][^]*enter choose/);
      }
      pi.press("end", "up", "enter");
      expect((await pi.result()).answers.q1.indices).toEqual([12]);
      expect(pi.raw).not.toContain("owned");
    },
  );

  it("at 80x24, 120 lines before the question can all be read", async () => {
    const pi = await terminal({ columns: 80, rows: 24 });
    const lines = numbered("line", 120);
    await pi.ask([lines.join("  \n"), askCall(COLOUR)]);
    pi.press("ctrl+t");
    await pi.see("The form waits");
    const seen = new Set(pi.screen.match(/line-\d+-end/g));
    while (!seen.has(lines[0])) {
      const before = pi.screen;
      pi.press("pageUp");
      await expect.poll(() => pi.xterm.modes.synchronizedOutputMode || pi.screen === before).toBe(false);
      for (const line of pi.screen.match(/line-\d+-end/g)) seen.add(line);
    }
    expect(seen).toEqual(new Set(lines));
    pi.press("down");
    pi.press("ctrl+t");
    pi.type("2\r");
    await expect.poll(() => pi.events()[1]?.[1].answers.colour.values).toEqual(["green"]);
  });
});

it("tells Pi that it is blocked", async () => {
  const pi = await terminal({ env: { PI_PROGRAM_STATUS: "1" } });
  await pi.ask(askCall(COLOUR));
  expect(pi.raw).toMatch(/state=blocked.*kind=question/);
});

it("forms that end by answer, Esc, abort, an exception and Pi's exit each have one start and one completion", async () => {
  const other = `pi.on("session_start", (_event, ctx) => ctx.ui.onTerminalInput((data) => {
    if (data === "A") ctx.abort();
    if (data === "X") { const theme = Theme.prototype, { bold } = theme; theme.bold = () => { theme.bold = bold; throw new Error("bad theme"); }; }
  }));`;
  const pi = await terminal({ other });
  for (const [form, end] of [
    () => pi.type("1\r"),
    () => pi.press("escape"),
    () => pi.type("A"),
    () => pi.type("X"),
    () => pi.stop(),
  ].entries()) {
    await pi.ask(askCall(COLOUR));
    await end();
    await expect.poll(() => pi.events().length).toBe(2 * form + 2);
    if (form < 4) await pi.see(form === 2 ? "Stopped before you answered" : `Reply ${form === 3 ? 7 : 2 * form + 2}.`);
  }
  expect(pi.events().map(([channel]) => channel)).toEqual(Array(5).fill(ONE_FORM).flat());
  const endings = pi.events().filter(([channel]) => channel === "ask:completed");
  expect(endings.map(([, { cancelled, cancelReason }]) => cancelReason ?? cancelled)).toEqual([
    false,
    true,
    "aborted",
    "failed",
    "aborted",
  ]);
});
