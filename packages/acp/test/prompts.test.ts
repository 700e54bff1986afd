import { join } from "node:path";
import { REPO_ROOT, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { fencedOutput, session } from "./helpers.ts";

const ASK = join(REPO_ROOT, "packages/ask-events/dist/extension/index.ts");
const QUESTION = {
  id: "one",
  label: "One",
  prompt: "Which one?",
  type: "single",
  options: ["Red", "Green"].map((label) => ({ value: label, label })),
};
const ASK_CALL = { tool: "ask_user", args: { questions: [QUESTION] } };
const never = () => new Promise(() => undefined);

/** A second surface that answers once the file `answer` appears, and an asker. */
const OTHER = `
import { existsSync, rmSync } from "node:fs";
import { askUser, attachSurface } from ${JSON.stringify(join(REPO_ROOT, "packages/contracts/src/prompt.ts"))};
const onFile = (then, signal) => {
  const timer = setInterval(() => existsSync("answer") && (rmSync("answer"), then()), 20);
  signal.addEventListener("abort", () => clearInterval(timer));
};
export default (pi) => {
  const show = (value) => pi.sendMessage({ customType: "x", content: JSON.stringify(value), display: true });
  attachSurface(pi, {
    name: "phone",
    show: ({ answer, signal }) => onFile(() => answer({ confirmed: true, answers: { one: { values: ["Green"] } } }), signal),
  });
  pi.registerCommand("sure", { async handler(_args, ctx) {
    const asked = askUser(pi, ctx, { kind: "confirmation", title: "Sure?" });
    const unrelated = ctx.ui.confirm("Unrelated?", "");
    show([(await asked).surface, await unrelated]);
  } });
};`;

async function start(options) {
  const sandbox = useSandbox();
  const started = await session({ sandbox, extensions: [ASK, sandbox.write("other.mjs", OTHER)], ...options });
  return {
    ...started,
    answerElsewhere: () => (sandbox.write("project/answer", ""), never()),
    withdrawals: () => started.editor.frames.filter(({ method }) => method === "$/cancel_request").length,
  };
}

it("withdraws a form that another surface answered", async () => {
  const { editor, say, answerElsewhere, withdrawals } = await start();
  editor.onForm = answerElsewhere;
  editor.model.script(ASK_CALL);
  await say("go");
  expect(editor.model.said("toolResult")).toEqual([expect.stringContaining("Chosen: Green")]);
  expect([editor.forms.length, withdrawals()]).toEqual([1, 1]);
});

it("closes a question in the conversation that another surface answered, and takes the next message as a prompt", async () => {
  const { editor, say, answerElsewhere } = await start({ capabilities: {} });
  editor.model.script(ASK_CALL, "Thanks.");
  await say("go");
  void answerElsewhere();
  await expect.poll(() => editor.raw).toMatch(/That question is closed[^]*Thanks\./);
  await say("1");
  expect([editor.model.said("toolResult"), editor.model.said("user")]).toEqual([
    [expect.stringContaining("Green")],
    ["go", "1"],
  ]);
});

it("withdraws a confirmation that another surface answered, but not another extension's dialog", async () => {
  const { editor, say, answerElsewhere, withdrawals } = await start();
  editor.onForm = async ({ message }) => {
    if (message === "Sure?") return never();
    void answerElsewhere();
    await expect.poll(withdrawals).toBe(1);
    return { action: "accept", content: { value: true } };
  };
  expect([(await say("/sure")).said, withdrawals()]).toEqual([[fencedOutput('["phone",true]')], 1]);
});
