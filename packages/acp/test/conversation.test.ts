// Questions in an editor without forms.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { holdTimers, useSandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { describeStep, READING_MS, readStepAnswer } from "../src/questions/conversation.ts";
import { built, fencedOutput, ofKind, session } from "./helpers.ts";

const colours = ["Red", "Green", "Blue"].map((label) => ({ value: label.toLowerCase(), label }));
const ask = (...questions) => ({ tool: "ask_user", args: { questions } });
const formless = (...names) => session({ capabilities: {}, extensions: built(...names) });

it("asks a form's questions one a turn, runs nothing meanwhile, and gives the model the user's answers", async () => {
  const { sandbox, editor, say } = await formless("ask-events");
  const form = ask(
    { id: "one", prompt: "Which first?", options: colours },
    { id: "many", prompt: "Which others?", type: "multi", options: colours },
    { id: "own", prompt: "Which token format should we use?", options: colours },
  );
  editor.model.script([form, { tool: "bash", args: { command: "touch ran" } }], "Thanks.");
  expect(await say("go")).toMatchObject({
    stopReason: "end_turn",
    said: [
      expect.stringMatching(
        /Which first\?\n\n1\. Red\n2\. Green\n3\. Blue\n\nReply with a number or a label, or in your own words\./,
      ),
    ],
  });
  expect((await say("2")).said).toEqual([expect.stringContaining("Which others?")]);
  expect((await say("blue, 1")).said).toEqual([expect.stringContaining("Which token format")]);
  expect([editor.model.requests.length, existsSync(join(sandbox.cwd, "ran"))]).toEqual([1, false]);
  expect((await say("not 2, but JWT")).said).toEqual(["Thanks."]);
  expect(editor.model.said("toolResult")[0]).toMatch(/Green[^]*Red[^]*Blue[^]*not 2, but JWT/);
  expect([editor.model.said("user"), editor.permissions]).toEqual([["go"], []]);
});

it("says that a form will time out, and stops that at the first reply", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/ask-events.json", { timeoutSeconds: 420 });
  const { env, fire } = await holdTimers(sandbox, 420_000);
  const { editor, say } = await session({ sandbox, env, capabilities: {}, extensions: built("ask-events") });
  const form = ask({ id: "a", prompt: "First?", options: colours }, { id: "b", prompt: "Second?", options: colours });
  editor.model.script(form, "Thanks.", form);
  expect((await say("go")).said.join()).toMatch(/closes unanswered in \d+ s, unless you reply/);
  expect((await say("2")).said.join()).toMatch(/^(?![^]*closes unanswered)[^]*Second\?/);
  expect(await fire()).toBe(0);
  expect((await say("3")).said).toEqual(["Thanks."]);
  await say("again");
  expect(await fire()).toBe(1);
  await expect.poll(() => editor.model.said("toolResult")[1]).toContain("Nobody answered");
});

it("asks a command's dialogs, and asks again when a reply is no option", async () => {
  const { editor, say } = await formless();
  const said = [];
  for (const message of ["/dialogs", "c", "B", "yes", "/home/ada", "skip"]) said.push(...(await say(message)).said);
  expect(said).toEqual([
    expect.stringMatching(/^Pick\n\n1\. a\n2\. b/),
    expect.stringMatching(/^That is none of the options/),
    expect.stringMatching(/^Sure\?\n\nReally\n\n1\. Yes\n2\. No/),
    expect.stringMatching(/^Name/),
    expect.stringMatching(/^Edit\n\ndraft/),
    fencedOutput('["b",true,"/home/ada","draft"]'),
  ]);
  expect((await say("/secret")).said[0]).toContain("asked for a secret");
  expect([editor.model.requests, editor.permissions]).toEqual([[], []]);
});

it("takes neither a command nor a message that was sent before the question as its answer", async () => {
  const { editor, say, cancel } = await formless("ask-events");
  const question = ask({ id: "q", prompt: "Drop the table?", options: ["Yes", "No"] });
  editor.model.script(question, "Dismissed.", "Got it.", question);
  // Behind a command, the message can't steer the run, however soon that starts.
  const [, command, early] = await Promise.all([say("go"), say("/chrome"), say("yes")]);
  for (const { said } of [command, early]) expect(said.at(-1)).toContain("waits until the question above is answered");
  expect((await say("/show")).said).toEqual([expect.stringContaining("waits until")]);
  await say("cancel");
  expect(editor.model.said("toolResult")[0]).not.toContain("Chosen");
  expect([editor.model.said("user"), editor.raw]).toEqual([["go", "yes"], expect.stringContaining("nshown")]);

  editor.model.script(question);
  await say("again");
  await cancel();
  await expect.poll(() => editor.raw).toContain("That question is closed");
  await say("1");
  expect([editor.model.said("user").at(-1), editor.model.said("toolResult").join()]).toEqual([
    "1",
    expect.not.stringContaining("Chosen"),
  ]);
});

it("keeps the messages that an editor had queued for after the question, which a later message answers", async () => {
  const sandbox = useSandbox();
  const { env, fire } = await holdTimers(sandbox, READING_MS);
  const extensions = built("ask-events");
  const { editor, say } = await session({ sandbox, env, capabilities: {}, answersAtOnce: false, extensions });
  editor.model.script(ask({ id: "q", prompt: "The old table?", options: ["Drop it", "Keep it"] }), "Kept.");
  await say("go");
  for (const queued of ["drop it", "1"]) expect((await say(queued)).said).toEqual([expect.stringContaining("waits")]);
  expect(editor.model.requests).toHaveLength(1);
  // The user reads.
  await fire();
  expect((await say("2")).said[0]).toBe("Kept.");
  expect([editor.model.said("toolResult"), editor.model.said("user")]).toEqual([
    [expect.stringContaining("Chosen: Keep it")],
    ["go", "drop it", "1"],
  ]);
});

it("takes words from acpx as an answer only with their mark, since its queue looks like a reply", async () => {
  const sandbox = useSandbox();
  const { env, fire } = await holdTimers(sandbox, READING_MS);
  const extensions = built("ask-events");
  const { editor, say } = await session({ sandbox, env, capabilities: {}, clientName: "acpx", extensions });
  const question = ask({ id: "q", prompt: "The old table?", options: ["Drop it", "Keep it"] });
  editor.model.script(question, "Kept.");
  expect((await say("go")).said.join()).toContain('with "answer:"');
  for (const queued of ["drop it", "1", "Then run the tests", "Keep it"])
    expect((await say(queued)).said).toEqual([expect.stringMatching(/waits.*"answer:"/)]);
  expect((await say("Answer: Keep it")).said[0]).toBe("Kept.");
  expect([editor.model.said("toolResult"), editor.model.said("user")]).toEqual([
    [expect.stringContaining("Chosen: Keep it")],
    ["go", "drop it", "1", "Then run the tests"],
  ]);

  // A bare number counts once there was time to read.
  editor.model.script(question, "Dropped.");
  await say("again");
  await fire();
  expect((await say("1")).said[0]).toBe("Dropped.");
});

it("opens a picker in the conversation, where a number or a label toggles", async () => {
  const { editor, say } = await formless("tool-masking", "approvals", "clickable-menu");
  expect((await say("/toolsets")).said.join()).toMatch(/^Toolsets[^]*\d\. `\[x] bash`/);
  expect((await say("bash")).said.join()).toContain("[ ] bash");
  expect((await say("done")).said.join()).toContain("Tools changed");
  expect((await say("/approvals")).said.join()).toMatch(/\[x] unrestricted[^]*Add a rule/);
  for (const reply of ["Add a rule", "deny"]) await say(reply);
  expect((await say("Bash(sudo *)")).said.join()).toMatch(/Saved 1 deny rule[^]*Bash\(sudo \*\)/);
  await say("cancel");
  expect((await say("/menu")).said.join()).toMatch(/^Menu[^]*\/toolsets/);
  await say("cancel");
  await say("go");
  expect([editor.model.said("user").at(-1), editor.model.last.tools]).toEqual([
    "go",
    expect.not.arrayContaining(["bash"]),
  ]);
});

it("shows a turn's diffs, and undoes after a yes", async () => {
  const { sandbox, editor, say } = await formless("changes");
  const path = sandbox.write("project/a.txt", "one\n");
  editor.model.script({ tool: "write", args: { path: "a.txt", content: "two\n" } }, "Done.");
  await say("go");
  const { said, updates } = await say("/changes");
  expect([said, ofKind(updates, "tool_call")[0].content.at(-1)]).toEqual([
    ["Turn 1: changes", expect.stringMatching(/Turn 1 changed 1 file\.\nUsage: .*\/undo/)],
    { type: "diff", path, oldText: "one\n", newText: "two\n" },
  ]);
  for (const [command, before, after] of [
    ["/undo", "two\n", "one\n"],
    ["/redo", "one\n", "two\n"],
  ]) {
    expect([(await say(command)).said.at(-1), sandbox.read("project/a.txt")]).toEqual([
      expect.stringContaining("1. Yes"),
      before,
    ]);
    await say("1");
    expect(sandbox.read("project/a.txt")).toBe(after);
  }
  expect(editor.permissions).toEqual([]);
});

it("chooses only what the user named whole", async () => {
  const labels = fc.uniqueArray(fc.stringMatching(/^[a-z0-9]{1,4}$/), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.property(labels, fc.nat(), (names, pick) => {
      const step = { text: ["Which?"], options: names.map((label) => ({ label })), takesText: true };
      const index = pick % names.length;
      expect(readStepAnswer(step, ` ${names[index].toUpperCase()} `)).toEqual({ chosen: [index] });
      expect(readStepAnswer(step, `not ${names[index]}`)).toEqual({ text: `not ${names[index]}` });
      // A number means what the message showed beside it.
      const number = String(index + 1);
      const meant = describeStep(step).includes(`\n${number}. `) ? index : names.indexOf(number);
      expect(readStepAnswer(step, number)).toEqual(meant < 0 ? { text: number } : { chosen: [meant] });
    }),
  );
});

it("takes no message as the answer to a question that came between turns, until it has been shown in one", async () => {
  const sandbox = useSandbox();
  const hasty = sandbox.write(
    "hasty.mjs",
    `import { existsSync } from "node:fs";
     import { askUser } from ${JSON.stringify(join(import.meta.dirname, "../../contracts/src/prompt.ts"))};
     export default (pi) => pi.registerCommand("hasty", { async handler(_args, ctx) {
       const [{ ui }, closing] = [ctx, new AbortController()];
       const timer = setInterval(() => existsSync("close") && closing.abort(), 20);
       await askUser(pi, ctx, { kind: "confirmation", title: "Run tests?" }, { signal: closing.signal });
       clearInterval(timer);
       const answers = [await ui.confirm("Delete branch?", ""), await ui.input("Name?")];
       pi.sendMessage({ customType: "x", display: true, content: JSON.stringify(answers) });
     } });`,
  );
  const { editor, say, cancel } = await session({ sandbox, capabilities: {}, extensions: [hasty] });
  await say("/hasty");
  sandbox.write("project/close", "");
  await expect.poll(() => JSON.stringify(editor.updates)).toContain("Delete branch?");
  expect((await say("yes")).said).toEqual([
    expect.stringContaining("closed before you replied"),
    expect.stringMatching(/^Delete branch\?/),
    expect.stringContaining("waits until"),
  ]);
  await say("yes");
  const blocks = ["Sharing `AGENTS.md`:\n\n---\nRULES\n---", "Ada", "Sharing the following file as context: a.ts"].map(
    (text) => ({
      type: "text",
      text,
    }),
  );
  expect([(await say(blocks)).said, editor.model.requests]).toEqual([[fencedOutput('[true,"Ada"]')], []]);

  await say("/dialogs");
  await say("/show");
  await cancel();
  await expect.poll(() => editor.raw).toContain("has not been sent");
});
