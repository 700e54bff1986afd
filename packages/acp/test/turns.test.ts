import { useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { ofKind, output, session } from "./helpers.ts";

const text = (...texts) => texts.map((one) => ({ type: "text", text: one }));
const WAITS = { tool: "bash", args: { command: "echo started; until [ -e go ]; do sleep 0.05; done" } };
const starts = (editor) => editor.raw.match(/```\\nstarted/g)?.length ?? 0;
const steer = async (editor, sessionId, words, more) =>
  (await editor.agent.request("_session/steering", { sessionId, prompt: text(words), ...more })).outcome;

it("steers with a prompt during a turn, takes one straight after Stop as the next message, and cancels a turn on close", async () => {
  const { sandbox, editor, say, cancel, sessionId } = await session();
  async function startLongTurn(prompt) {
    const before = starts(editor);
    editor.model.script(WAITS);
    const turn = say(prompt);
    await expect.poll(() => starts(editor)).toBeGreaterThan(before);
    return { turn };
  }
  const stopped = await startLongTurn("one");
  void cancel();
  // As CodeCompanion sends it.
  const next = say(text("one", "two"));
  expect([(await stopped.turn).stopReason, (await next).stopReason]).toEqual(["cancelled", "end_turn"]);

  const first = await startLongTurn("three");
  const second = say("four");
  expect(await steer(editor, sessionId, "five")).toBe("injected");
  sandbox.write("project/go", "");
  expect([(await first.turn).stopReason, (await second).stopReason]).toEqual(["end_turn", "end_turn"]);
  expect(editor.model.said("user")).toEqual(["one", "two", "three", "four", "five"]);
  // The model had no chance to answer the call's result alone.
  expect(editor.model.requests.map(({ messages }) => messages.at(-1).role)).not.toContain("toolResult");

  editor.model.script({ tool: "bash", args: { command: "echo started; sleep 100" } });
  const closed = await startLongTurn("six");
  await editor.agent.request("session/close", { sessionId });
  expect((await closed.turn).stopReason).toBe("cancelled");
});

it("loses and doubles no steering message when the run stops or ends without it", async () => {
  const sandbox = useSandbox();
  const slowHook = sandbox.write(
    "slow.mjs",
    `import { writeFileSync } from "node:fs";
     export default (pi) => {
       let release;
       // Only the run that the message came during may release it, or it would be in time to steer.
       pi.on("agent_settled", () => void (release && setTimeout(release, 50)));
       pi.on("input", async ({ text }) => {
         if (text !== "late" || release) return;
         await new Promise((resolve) => { release = resolve; writeFileSync("go", ""); });
       });
     };`,
  );
  const { editor, say, cancel, sessionId } = await session({ sandbox, extensions: [slowHook] });
  const ifIdle = { _meta: { steering: { idleBehavior: "promptRequired" } } };
  expect(editor.info._meta).toMatchObject({ steering: { supported: true } });
  expect(await steer(editor, sessionId, "idle", ifIdle)).toBe("promptRequired");
  await expect(steer(editor, sessionId, "")).rejects.toThrow("empty");
  await expect(steer(editor, sessionId, "", { prompt: [{ type: "text" }] })).rejects.toThrow("Invalid params");

  editor.model.script(WAITS);
  const stopped = [say("one")];
  await expect.poll(() => starts(editor)).toBeGreaterThan(0);
  stopped.push(say("two"));
  await steer(editor, sessionId, "three");
  stopped.push(say("/show"));
  // It may not overtake the command.
  expect(await steer(editor, sessionId, "early", ifIdle)).toBe("promptRequired");
  await cancel();
  const replies = await Promise.all(stopped);
  expect(replies.map(({ stopReason }) => stopReason)).toEqual(["cancelled", "cancelled", "cancelled"]);
  expect(replies[2].said.flatMap((said) => /not been sent:\n\n(.*)/.exec(said)?.[1] ?? [])).toEqual([
    "two",
    "three",
    "/show",
  ]);

  const before = starts(editor);
  editor.model.script(WAITS, "Ended.", "Got the late one.");
  const ending = say("four");
  await expect.poll(() => starts(editor)).toBeGreaterThan(before);
  const [, late] = await Promise.all([ending, say("late")]);
  expect([late.stopReason, late.said]).toEqual(["end_turn", ["Ended.", "Got the late one."]]);
  expect(await steer(editor, sessionId, "five")).toBe("startedNewTurn");
  await expect.poll(() => editor.model.said("user")).toEqual(["one", "four", "late", "five"]);

  // Stopped while it waits for another run, and sent again as CodeCompanion does.
  await say("/background");
  const earlier = starts(editor);
  editor.model.script({ tool: "bash", args: { command: "echo started; sleep 100" } });
  sandbox.write("project/now", "");
  await expect.poll(() => starts(editor)).toBeGreaterThan(earlier);
  const unsent = say("six");
  await expect.poll(() => editor.raw).toContain("An earlier run is still going");
  await cancel();
  expect((await unsent).said).toContainEqual(expect.stringMatching(/not been sent:\n\nsix$/));
  await say(text("six", "seven"));
  expect(editor.model.said("user").slice(4)).toEqual(["background", "six\n\nseven"]);
});

it("finds a command behind the editor's context, which still reaches the model, and titles the session readably", async () => {
  const { editor, say } = await session({ clientName: "CodeCompanion.nvim" });
  const titles = () => ofKind(editor.updates, "session_info_update").map(({ title }) => title);
  expect((await say(text("# Rules\nBe brief.", "/show"))).said).toEqual([output("shown")]);
  await say(text("# More rules", "Fix the bug"));
  expect(editor.model.said("user")).toEqual([
    "# Rules\nBe brief.",
    expect.stringContaining("shown"),
    "PRIVATE",
    "Fix the bug\n\n<editor-context>\n# More rules\n</editor-context>",
  ]);
  await say("/rename The bug");
  expect(titles()).toEqual(["Fix the bug", "The bug"]);
});

it("passes on an attached file that is text, and tells the user of one that the model can't read", async () => {
  const { editor, say } = await session();
  const file = (name, bytes, mimeType) => ({
    type: "resource",
    resource: { uri: `file:///${name}`, blob: Buffer.from(bytes).toString("base64"), mimeType },
  });
  const { said } = await say([
    ...text("See"),
    file("a.svg", "<svg/>", "image/svg+xml"),
    file("b.pdf", [37, 80, 0, 255], "application/pdf"),
  ]);
  expect(said[0]).toMatch(/^The model got only the name of this file[^]*\/b\.pdf$/);
  expect(editor.model.said("user")).toEqual([
    'See /a.svg /b.pdf\n\n<file name="/a.svg">\n<svg/>\n</file>\n\n<mention name="/b.pdf" />',
  ]);
  expect(ofKind(editor.updates, "session_info_update")[0].title).toBe("See /a.svg /b.pdf");
});

it("shows each retry, a model's error, a compaction and its failure, live and in replay, with messages kept apart", async () => {
  const sandbox = useSandbox();
  const settings = { retry: { baseDelayMs: 1 }, compaction: { keepRecentTokens: 1, reserveTokens: 100_000_000 } };
  sandbox.write("agent/settings.json", settings);
  const { editor, say, sessionId, place } = await session({ sandbox });
  let [answers, summaries] = [0, 0];
  const respond = ({ systemPrompt }) => {
    if (!/summari/i.test(systemPrompt)) return ++answers <= 4 ? { error: "503 Service Unavailable" } : "Fine.";
    return summaries++ < 1 ? { error: "Bad request" } : "A summary.";
  };
  editor.model.script(...Array(30).fill(respond));
  await expect(say("one")).rejects.toThrow("503");
  for (const prompt of ["two", "three"]) await say(prompt);
  // As a client that ignores `messageId` would show it.
  const shown = (updates) =>
    ofKind(updates, "agent_message_chunk")
      .map(({ content }) => content.text)
      .join("");
  const live = shown(editor.updates.splice(0));
  await editor.agent.request("session/load", { ...place, sessionId });
  for (const conversation of [live, shown(editor.updates)]) {
    expect(conversation.match(/503 Service Unavailable\n```\n\nPi tries again\.\n\n/g)).toHaveLength(3);
    expect(conversation.match(/503 Service/g)).toHaveLength(4);
    expect(conversation).toMatch(/ompaction failed: .*Bad request[^]*The conversation is compacted\./);
  }
});
