import { join } from "node:path";
import { CALL_STATUS_CHANNEL, on, PROMPT_CHANNEL } from "@pi-consort/contracts";
import { attachSurface } from "@pi-consort/contracts/prompt";
import { startTerminal, useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ask } from "../src/prompts/ask.ts";

const sure = (title = "Sure?", more = {}) => ({ kind: "confirmation", title, ...more });
const options = (...labels) => labels.map((label) => ({ value: label.toLowerCase(), label }));
const APPROVAL = {
  kind: "approval",
  title: "Run it?",
  preview: { format: "command", text: "rm \x1b[2Kx" },
  toolCallId: "call",
  options: [
    { value: "always", label: "Always", effect: "allow", input: { label: "Rule", initial: "Bash(rm:*)" } },
    { value: "deny", label: "Deny", effect: "deny", input: { label: "Why?", required: true } },
  ],
};

/** A session with three extensions. A dialog with no planned reply stays open until it is withdrawn. */
async function start() {
  const [apis, dialogs, planned, messages, statuses] = [[], [], [], [], []];
  let context;
  const extension = (index) => (api) => {
    apis[index] = api;
    api.on("session_start", (_event, ctx) => void (context = ctx));
  };
  const observer = (api) => {
    on(api.events, PROMPT_CHANNEL, (message) => void messages.push(message));
    on(api.events, CALL_STATUS_CHANNEL, ({ status }) => void statuses.push(status));
  };
  const dialog = (title, choices, { signal }) =>
    new Promise((resolve) => {
      dialogs.push({ title, choices, signal, resolve });
      signal.addEventListener("abort", () => resolve(undefined));
      if (planned.length === 0) return;
      const next = planned.shift();
      resolve(next instanceof RegExp ? choices.find((choice) => next.test(choice)) : next);
    });
  const ui = { select: dialog, confirm: dialog, input: dialog };
  const pi = await startSession(useSandbox(), { extensions: [observer, ...[0, 1, 2].map(extension)], ui });
  function attach(name = "phone", more = {}) {
    const shown = [];
    return Object.assign(shown, {
      detach: attachSurface(apis[2], { name, show: (one) => void shown.push(one), ...more }),
    });
  }
  const askAs = (prompt, { from = 0, hasUI = true, ...more } = {}) =>
    ask(apis[from], hasUI ? context : { ...context, hasUI }, prompt, more);
  return Object.assign(pi, { apis, dialogs, planned, messages, statuses, attach, ask: askAs });
}

describe("surfaces", () => {
  it("all show it, a late one too, and the first valid answer closes the rest", async () => {
    const pi = await start();
    const early = pi.attach("early");
    const asked = pi.ask({ kind: "choice", title: "Which?", options: options("Red", "Green") });
    const late = pi.attach("late");
    const receipts = await Promise.all([
      early[0].answer({ value: "pink" }),
      late[0].answer({ value: "green" }),
      early[0].answer({ value: "red" }),
    ]);
    expect(receipts).toEqual([
      { accepted: false, reason: expect.stringContaining("one of the prompt's options") },
      { accepted: true },
      { accepted: false, reason: "the prompt has closed" },
    ]);
    expect(await asked).toEqual({ status: "answered", answer: { value: "green" }, surface: "late" });
    expect([...early, ...late, ...pi.dialogs].map(({ signal }) => signal.aborted)).toEqual([true, true, true]);
    expect(JSON.parse(JSON.stringify(pi.messages))).toStrictEqual(pi.messages);
  });

  it("one that answers within the announcement leaves no later one showing it", async () => {
    const pi = await start();
    const { events } = pi.apis[1];
    const answer = { confirmed: true };
    on(
      events,
      PROMPT_CHANNEL,
      ({ type, id }) => type === "open" && events.emit(PROMPT_CHANNEL, { type: "answer", id, surface: "bot", answer }),
    );
    const phone = pi.attach();
    expect([(await pi.ask(sure())).surface, phone[0].signal.aborted, pi.dialogs]).toEqual(["bot", true, []]);
  });

  it("one that uses Pi's UI replaces the dialogs, until it fails", async () => {
    const pi = await start();
    const failure = Promise.withResolvers();
    pi.attach("editor", { usesPiUi: true, show: () => failure.promise });
    const asked = pi.ask(sure());
    expect(pi.dialogs).toEqual([]);
    pi.planned.push(true);
    failure.reject(new Error("no screen"));
    expect(await asked).toEqual({ status: "answered", answer: { confirmed: true }, surface: "pi" });
  });

  it("with no UI it stays open only while one shows it", async () => {
    const pi = await start();
    const onOpen = () => expect.unreachable();
    expect(await pi.ask(sure(), { hasUI: false, onOpen })).toEqual({ status: "no_ui" });
    const phone = pi.attach();
    const asked = pi.ask(sure(), { hasUI: false });
    expect(phone[0].signal.aborted).toBe(false);
    phone.detach();
    expect([await asked, pi.dialogs]).toEqual([{ status: "no_ui" }, []]);
  });
});

describe("overlapping prompts", () => {
  it("open one at a time and in order, and each ends as it was told to", async () => {
    const pi = await start();
    const phone = pi.attach();
    const step = fc.oneof(
      { weight: 2, arbitrary: fc.record({ ask: fc.nat(2) }) },
      fc.record({ abort: fc.nat() }),
      fc.record({ answer: fc.constantFrom("phone", "pi") }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 30, size: "max" }), async (steps) => {
        const line = [];
        async function end(prompt, how) {
          line.splice(line.indexOf(prompt), 1);
          if (how === "phone") await phone.at(-1).answer({ confirmed: true });
          else if (how === "pi") pi.dialogs.at(-1).resolve(true);
          else prompt.stop.abort();
          const { surface, status } = await prompt.asked;
          expect(surface ?? status).toBe(how);
        }
        for (const [index, { ask: from, abort, answer }] of steps.entries()) {
          if (from !== undefined) {
            const [stop, title] = [new AbortController(), `Number ${index}?`];
            line.push({ title, stop, asked: pi.ask(sure(title), { from, signal: stop.signal }) });
          } else if (line.length > 0) await end(line[(abort ?? 0) % line.length], answer ?? "aborted");
          const titles = (shown) =>
            shown.filter(({ signal }) => !signal.aborted).map((one) => (one.prompt ?? one).title);
          const first = line.slice(0, 1).map(({ title }) => title);
          expect([titles(phone), titles(pi.dialogs)]).toEqual([first, first]);
        }
        while (line.length > 0) await end(line[0], "phone");
      }),
      { numRuns: 40 },
    );
    expect(pi.errors).toEqual([]);
  });

  it.each([
    ["reload", (pi) => pi.session.reload()],
    ["a new session", (pi) => pi.runtime.newSession()],
  ])("all close on %s, and those that waited never open", async (_name, endSession) => {
    const pi = await start();
    const phone = pi.attach();
    const closed = [];
    const onClose = ({ status }) => (closed.push(status), pi.apis[0].getActiveTools());
    const asked = [0, 1, 0].map((from) => pi.ask(sure(), { from, onClose }));
    await endSession(pi);
    expect(await Promise.all(asked)).toEqual(Array(3).fill({ status: "shutdown" }));
    expect([...phone, ...pi.dialogs].map(({ signal }) => signal.aborted)).toEqual([true, true]);
    expect([closed, pi.errors]).toEqual([["shutdown"], []]);
  });

  it("a view that throws does not hold up the next", async () => {
    const pi = await start();
    const error = new Error("no screen");
    pi.planned.push(false);
    const asked = [pi.ask(sure(), { show: () => Promise.reject(error) }), pi.ask(sure())];
    expect(await Promise.all(asked)).toMatchObject([{ status: "failed", error }, { answer: { confirmed: false } }]);
  });
});

it("stopping the run closes a gate's prompt", async () => {
  const pi = await start();
  let outcome;
  pi.apis[0].on("tool_call", async (_event, ctx) => void (outcome = await ask(pi.apis[0], ctx, sure())));
  const phone = pi.attach();
  pi.model.script({ tool: "bash", args: { command: "true" } });
  const run = pi.prompt("go");
  await expect.poll(() => phone.length).toBe(1);
  await Promise.all([pi.session.abort(), run]);
  expect([outcome, phone[0].signal.aborted]).toEqual([{ status: "aborted" }, true]);
});

describe("Pi's dialogs", () => {
  it("show an approval's text as it is, keep an option's text, and ask again after a refusal", async () => {
    const pi = await start();
    pi.planned.push(/Deny/, undefined, /Always/, "", /Deny/, "", /Deny/, "Too wide.");
    expect((await pi.ask(APPROVAL)).answer).toEqual({ value: "always", text: "Bash(rm:*)" });
    expect((await pi.ask(APPROVAL)).answer).toEqual({ value: "deny", text: "Too wide." });
    expect(pi.dialogs[0].title).toBe("Run it?\nrm \\u001b[2Kx");
    expect(pi.notices).toEqual([expect.stringContaining("needs text")]);
    expect(pi.statuses).toEqual(["waiting", "running", "waiting", "denied"]);
  });

  it("tell options that read alike apart, and take a whole form", async () => {
    const pi = await start();
    const twins = ["a", "b"].map((value) => ({ value, label: "Same" }));
    const question = (id, type, ...labels) => ({ id, label: id, prompt: `${id}?`, type, options: options(...labels) });
    const questions = [
      question("one", "single", "Red"),
      question("many", "multi", "A", "B"),
      question("why", "single"),
    ];
    pi.planned.push(/^2/, /Red/, /] 1. A/, /] 2. B/, /Type/, "C", /Done/, "Because.", /Submit/);
    expect((await pi.ask({ kind: "choice", title: "Which?", options: twins })).answer).toEqual({ value: "b" });
    const { answer } = await pi.ask({ kind: "form", form: { questions }, answers: { many: { values: ["a"] } } });
    expect(answer.answers).toEqual({
      one: { values: ["red"] },
      many: { values: ["b"], customText: "C" },
      why: { customText: "Because." },
    });
  });

  it("go back, change an answer from the review, and keep the valid answers of a refused form", async () => {
    const pi = await start();
    const questions = ["one", "two"].map((id) => ({
      id,
      label: id,
      prompt: id,
      type: "single",
      options: options("A", "B"),
    }));
    const validate = ({ answers }) => (answers.two.values[0] === "a" ? "not A" : undefined);
    pi.planned.push(/A/, /Back/, /B$/, /1. A/, /Submit/, /Done/, /Done/, /Change 2/, /2. B/, /Submit/);
    const { answer } = await pi.ask({ kind: "form", form: { questions } }, { validate });
    expect(answer.answers).toEqual({ one: { values: ["b"] }, two: { values: ["b"] } });
    expect([pi.notices, pi.planned]).toEqual([["That answer was refused: not A"], []]);
  });

  it("show a timeout, and stop it at the first reply", async () => {
    const pi = await start();
    const phone = pi.attach();
    pi.planned.push(/Always/);
    const asked = pi.ask(APPROVAL, { timeoutMs: 600_000 });
    await expect.poll(() => pi.dialogs.length).toBe(2);
    expect(pi.dialogs.map(({ title }) => title.includes("closes unanswered"))).toEqual([true, false]);
    expect(phone[0].prompt.expiresAt).toBeUndefined();
    pi.dialogs[1].resolve("");
    expect((await asked).status).toBe("answered");
  });

  it("give up on a host whose answers are always refused", async () => {
    const pi = await start();
    pi.planned.push(...Array(20).fill(true));
    const outcome = await pi.ask(sure(), { validate: () => "never" });
    expect([outcome.status, pi.dialogs.length]).toEqual(["failed", 10]);
  });
});

it("a malformed prompt is an error that names the field", async () => {
  const pi = await start();
  await expect(pi.ask({ ...APPROVAL, options: options("Yes") })).rejects.toThrow(
    "prompt.options[0].effect must be one of allow, deny",
  );
  expect(pi.messages).toEqual([]);
});

// This also fails when the size of Pi's dialog changes, which `fitsDialog` has to know.
it("in the terminal, text that just fits is whole in Pi's dialog, and longer text is paged first", async () => {
  const sandbox = useSandbox();
  const source = (path) => JSON.stringify(join(import.meta.dirname, "../src", path));
  const extension = sandbox.write(
    "asker.ts",
    `import { ask } from ${source("prompts/ask.ts")};
     import { fitsDialog } from ${source("pi-workarounds/dialog-size.ts")};
     const text = (length) => Array.from({ length }, (_, row) => ("line-" + (row + 1) + "-of-" + length + "-").padEnd(78, "x")).join("\\n");
     export default (pi) => pi.registerCommand("ask", { async handler(args, ctx) {
       let most = 1;
       while (fitsDialog(["Which?", text(most + 1), "Red", "Green"])) most++;
       const stop = new AbortController();
       const stopListening = ctx.ui.onTerminalInput((key) => void (key === "A" && stop.abort()));
       const stopOpening = ctx.ui.onTerminalInput((key) => key === "I" ? (void ctx.ui.input("Name?").then((name) => ctx.ui.notify("Hello " + name)), { consume: true }) : undefined);
       const prompt = { kind: "choice", title: "Which?", message: text(most + Number(args)), options: ${JSON.stringify(options("Red", "Green"))} };
       const { status, answer } = await ask(pi, ctx, prompt, { signal: stop.signal });
       stopListening();
       stopOpening();
       ctx.ui.notify("Got " + (answer?.value ?? status));
     } });`,
  );
  const pi = await startTerminal(sandbox, { extensions: [extension], columns: 80, rows: 24 });
  pi.submit("/ask 0");
  await pi.see(/Which\?\n line-1-of-(\d+)-x+\n[^]*line-\1-of-\1-x+\n[^]*Red[^]*Green[^]*cancel[^]*─{80}/);
  // A dialog above it keeps its own keys, while those for the list go to the draft.
  pi.type("I");
  await pi.see("Name?");
  pi.type("Jo\r");
  await pi.see("Hello Jo");
  pi.type("j\r");
  await pi.see(/Which\?[^]*→ Red\n.*Green[^]*Your draft: j/);
  // Down and a doubled Enter, in one write so that both come before the dialog has closed.
  pi.type("\x1b[B\r\r");
  await pi.see(/Got red[^]*─\n ?j\n/);
  pi.press("backspace");

  pi.submit("/ask 20");
  await pi.see("enter read on");
  pi.press("enter");
  await pi.see(/line-(\d+)-of-\1-[^]*enter choose/);
  pi.press("enter");
  await pi.see("Green");
  pi.press("down", "enter");
  await pi.see("Got green");

  pi.submit("/ask 1");
  await pi.see("enter choose");
  pi.type("no\r");
  await pi.see("Your draft: no");
  pi.type("A");
  await pi.see(/Got aborted[^]*─\n ?noA\n/);
  expect(pi.screen).not.toContain("line-1-");
});
