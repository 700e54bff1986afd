import { attachSurface } from "@pi-consort/contracts/prompt";
import { expect } from "vitest";
import { bash, createProject, setLimits, start } from "./helpers.ts";

/** A Pi whose user sees prompts whole, as on a phone. */
export async function startWithUser(setup = "") {
  const [prompts, replies, drafts] = [[], [], []];
  async function reply(prompt) {
    let wanted = replies.shift() ?? "Dismiss";
    if (typeof wanted === "function") wanted = await wanted();
    if (wanted === "Dismiss") return { cancelled: true };
    if (wanted === "Yes" || wanted === "No") return { confirmed: wanted === "Yes" };
    const [label, text] = [wanted].flat();
    const option = (prompt.options ?? prompt.alternatives).find((one) => one.label.includes(label));
    return option
      ? { confirmed: false, value: option.value, text }
      : (replies.push(`no ${label}`), { cancelled: true });
  }
  const user = (pi) =>
    attachSurface(pi, {
      name: "user",
      usesPiUi: true,
      show: async ({ prompt, answer }) => (prompts.push(prompt), void (await answer(await reply(prompt)))),
    });
  const t = await start(createProject(setup), { after: [user], ui: { setEditorText: (text) => drafts.push(text) } });
  const answering = async (given, work) => {
    prompts.length = 0;
    replies.push(...given);
    const result = await work();
    expect(replies.splice(0)).toEqual([]);
    return result;
  };
  return Object.assign(t, {
    prompts,
    drafts,
    answering,
    /** Each answer is Yes, No or a part of a label. */
    run: (command, ...answers) => answering(answers, () => t.command(command)),
    /** Gives what the user is told after a move in the tree. */
    move: (target, ...answers) =>
      answering(answers, async () => {
        const told = t.pi.notices.length;
        await t.pi.session.navigateTree(target);
        await expect.poll(() => t.pi.notices.length).toBe(told + 1);
        return t.pi.notices.at(-1);
      }),
    say: (text, ...steps) => (t.pi.model.script(...steps, "Done."), t.pi.prompt(text)),
    leaf: () => t.pi.session.sessionManager.getLeafId(),
    contents: () => t.shell("grep -rs '' . | LC_ALL=C sort | sed s,^./,, | xargs").trim(),
    undone: async () => (await t.request({ action: "turns" })).turns.map(({ isUndone }) => isUndone),
    /** A long command that names none of the files which it changes. */
    unnamed(name, script) {
      setLimits({ briefMs: 0 });
      t.sandbox.write(name, script);
      return bash(`sh ../${name}`);
    },
  });
}
