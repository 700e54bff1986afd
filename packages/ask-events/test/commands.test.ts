import { emit, MENU_ITEMS_CHANNEL } from "@pi-consort/contracts";
import { useSandbox } from "@pi-consort/testkit";
import { describe, expect, it } from "vitest";
import { askCall, COLOUR, EXTRAS, ONE_FORM, start, waits } from "./helpers.ts";

const FOUND = JSON.stringify({ title: "Paint", questions: [COLOUR] });
const sources = (pi) => pi.events.flatMap(([, { source }]) => source ?? []);
const usage = (pi) => pi.session.sessionManager.getEntries().filter(({ type }) => type === "usage");
const sent = async (pi, pattern) => {
  await expect.poll(() => pi.model.said("user").at(-1)).toMatch(pattern);
  await pi.session.waitForIdle();
};

async function afterQuestion(options) {
  const pi = await start(options);
  pi.model.script("Shall it be red, green or blue?");
  await pi.prompt("go");
  return pi;
}

describe("/answer", () => {
  it("makes a form of the last message, and sends the answers as the user's", async () => {
    const pi = await afterQuestion();
    pi.model.script(`I use {curly} ones. Here you go:\n\`\`\`json\n${FOUND}\n\`\`\``);
    pi.answer(/Blue/);
    await pi.prompt("/answer");
    await sent(pi, /^Here are my answers[^]*Chosen: Blue/);
    expect(pi.model.requests[1]).toMatchObject({
      tools: [],
      messages: [{}, { content: expect.stringContaining("red, green or blue") }],
    });
    expect([pi.events[0][1], pi.channels()]).toEqual([
      { source: "answer", title: "Paint", questionCount: 1 },
      ONE_FORM,
    ]);
    expect(usage(pi)).toMatchObject([{ kind: "answer", model: "one", usage: { totalTokens: expect.any(Number) } }]);
  });

  it("tries once more on bad JSON, with the configured model", async () => {
    const sandbox = useSandbox();
    sandbox.write("agent/ask-events.json", '\ufeff{ "model": "scripted/two", /* cheaper */ }');
    const pi = await afterQuestion({ sandbox });
    pi.model.script('{"questions": [', FOUND);
    await pi.prompt("/answer");
    expect([pi.channels(), usage(pi).map(({ model }) => model)]).toEqual([ONE_FORM, ["two", "two"]]);
  });

  it.each([
    [["no", "still no"], "could not be read, twice"],
    [['{"questions": []}'], "asks no questions"],
    [[() => Promise.reject(new Error("overloaded"))], "request for the questions failed"],
  ])("opens no form when the model's replies are %j", async (replies, message) => {
    const pi = await afterQuestion();
    pi.model.script(...replies);
    await pi.prompt("/answer");
    expect([pi.displayed, pi.events, pi.model.requests.length]).toEqual([
      [expect.stringContaining(message)],
      [],
      1 + replies.length,
    ]);
  });

  it("can be cancelled while the model works", async () => {
    const statuses = [];
    const pi = await afterQuestion({ ui: { setStatus: (_key, text) => statuses.push(text) } });
    pi.model.script(() => (void pi.prompt("/answer cancel"), new Promise(() => {})));
    await pi.prompt("/answer");
    expect([pi.displayed, pi.events, statuses]).toEqual([
      ["Cancelled."],
      [],
      [expect.stringContaining("Finding the questions"), undefined],
    ]);
  });

  it("names a configured model that is not there, and needs a message", async () => {
    const sandbox = useSandbox();
    sandbox.write("agent/ask-events.json", { model: "scripted/tow", bel: false });
    const pi = await start({ sandbox });
    for (const line of ["/answer", "go", "/answer"]) await pi.prompt(line);
    expect(pi.displayed).toEqual([
      expect.stringContaining("no finished message"),
      expect.stringContaining("not available"),
    ]);
    expect(pi.notices).toEqual([
      expect.stringContaining('Did you mean "bell"?'),
      expect.stringContaining('Did you mean "scripted/two"?'),
    ]);
  });

  it("starts no run when its form is cancelled, which /answer:again opens with no new extraction", async () => {
    const pi = await afterQuestion();
    pi.model.script(FOUND);
    await pi.prompt("/answer");
    await pi.resume();
    expect([pi.model.requests.length, pi.displayed]).toEqual([2, [expect.stringContaining("/answer:again")]]);
    pi.answer(/Red/);
    await pi.prompt("/answer:again");
    await sent(pi, /Chosen: Red/);
    expect([sources(pi), pi.model.requests.length]).toEqual([["answer", "replay"], 3]);
  });

  it("during a run takes the last finished message, and queues the answers", async () => {
    const pi = await afterQuestion();
    pi.answer(/Green/);
    const midRun = async () => {
      await pi.prompt("/answer");
      await expect.poll(() => pi.session.getFollowUpMessages()).toHaveLength(1);
      return "Done with that.";
    };
    pi.model.script(["Working on it.", { tool: "bash", args: { command: "true" } }], midRun, FOUND);
    await pi.prompt("next");
    expect(pi.model.requests[3].messages[1].content).toContain("red, green or blue");
    expect(pi.model.said("user")).toEqual(["go", "next", expect.stringContaining("Chosen: Green")]);
  });
});

describe("/ask:replay", () => {
  it("fills in the latest answers, after a resume and on the branch that /tree leads to", async () => {
    const pi = await start();
    pi.answer(/Green/, /Docs/, /Done/, /Submit/);
    await pi.ask(askCall(COLOUR, EXTRAS));
    const afterFirst = pi.session.sessionManager.getLeafId();
    await pi.resume();
    pi.answer(/Blue/, /Done/, /Submit/);
    await pi.prompt("/ask:replay");
    await sent(pi, /Chosen: Blue[^]*Chosen: Docs/);
    const ticked = async () => (
      await pi.prompt("/ask:replay"),
      pi.dialogs.at(-1).choices.find((choice) => choice.startsWith("✓"))
    );
    expect(await ticked()).toBe("✓ 3. Blue");
    await pi.session.navigateTree(afterFirst);
    expect(await ticked()).toBe("✓ 2. Green");
    expect([sources(pi), pi.model.requests.length]).toEqual([["tool", "replay", "replay", "replay"], 3]);
  });

  it("brings back work that was discarded, and offers to keep a typed answer", async () => {
    const pi = await start();
    pi.answer("my reason", undefined, /Discard/);
    await pi.ask(askCall({ id: "why", prompt: "Why?" }, COLOUR));
    pi.answer(/Done/, /Red/, /Submit/);
    await pi.prompt("/ask:replay");
    await sent(pi, /Typed: my reason/);
    expect(pi.errors).toEqual([]);
  });

  it("keeps the earlier answers when changes are discarded, and closes on /answer cancel", async () => {
    const pi = await start();
    pi.answer(
      /Tests/,
      /Done/,
      /Submit/,
      /Docs/,
      undefined,
      /Discard/,
      (signal) => (void pi.prompt("/answer cancel"), waits(signal)),
    );
    await pi.ask(askCall(EXTRAS));
    await pi.prompt("/ask:replay");
    await pi.prompt("/ask:replay");
    expect(pi.dialogs.at(-1).choices).toEqual(expect.arrayContaining(["[x] 1. Tests", "[ ] 2. Docs"]));
    expect(pi.events.at(-1)[1].cancelReason).toBe("aborted");
  });

  it("opens a call that pi-ask answered", async () => {
    const pi = await start();
    await pi.prompt("go");
    const { sessionManager, messages } = pi.session;
    const content = [{ type: "toolCall", id: "1", name: "ask_user", arguments: { questions: [EXTRAS] } }];
    const answers = {
      extras: { values: ["docs", "logo"], labels: ["Docs", "logo"], indices: [2], customText: "logo" },
    };
    sessionManager.appendMessage({ ...messages.at(-1), content, stopReason: "toolUse" });
    sessionManager.appendMessage({
      role: "toolResult",
      toolCallId: "1",
      toolName: "ask_user",
      content: [],
      details: { answers },
    });
    await pi.prompt("/ask:replay");
    expect(pi.dialogs[0].choices).toEqual(expect.arrayContaining(["[x] 2. Docs", "Type an answer… (now: logo)"]));
  });

  it.each(["/ask:replay", "/answer:again"])("%s says when there is no form", async (command) => {
    const pi = await afterQuestion();
    await pi.prompt(command);
    expect([pi.displayed, pi.events]).toEqual([[expect.stringContaining("on this branch")], []]);
  });
});

it("adds its three commands to the menu", async () => {
  let api;
  await start({ other: (own) => (api = own) });
  const commands = [];
  emit(api.events, MENU_ITEMS_CHANNEL, { add: ({ items }) => commands.push(...items.map(({ command }) => command)) });
  expect(commands).toEqual(["answer", "answer:again", "ask:replay"]);
});
