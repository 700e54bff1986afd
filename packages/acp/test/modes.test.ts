import { existsSync } from "node:fs";
import { SANDBOX_SWITCH, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { built, ofKind, session } from "./helpers.ts";

const modeOf = ({ configOptions }) => configOptions.find(({ category }) => category === "mode").currentValue;

it("a mode that was set in one chat holds in the next, also under another bridge, until it is loosened", async () => {
  const extensions = built("approvals");
  const first = await session({ extensions });
  const { sandbox } = first;
  const setMode = ({ editor, sessionId }, value) =>
    editor.agent.request("session/set_config_option", { sessionId, configId: "mode", value });
  await setMode(first, "ask");
  expect(modeOf(await first.open())).toBe("ask");

  const second = await session({ sandbox, extensions });
  const path = sandbox.write("project/a", "");
  second.editor.model.script({ tool: "bash", args: { command: "rm a" } }, "Done.");
  await second.say("go");
  expect([modeOf(second), second.editor.permissions.length, existsSync(path)]).toEqual(["ask", 1, true]);
  // An editor shows one option of each kind, which must be the narrowest.
  expect(second.editor.permissions[0].options.map(({ optionId }) => optionId)).toEqual(["once", "session", "deny"]);

  await setMode(second, "unrestricted");
  expect(modeOf(await first.open())).toBe("unrestricted");
});

it("shows the sandbox's status as an option that follows it, and names a command that asks to leave it", async () => {
  const sandbox = useSandbox();
  const extensions = [sandbox.write("switch.mjs", SANDBOX_SWITCH)];
  const { editor, sessionId, configOptions, say } = await session({ sandbox, extensions });
  const read = (options) => options.find(({ id }) => id === "sandbox");
  const set = (value) => editor.agent.request("session/set_config_option", { sessionId, configId: "sandbox", value });
  expect(read(configOptions)).toMatchObject({ currentValue: "off", options: [{ value: "off" }, { value: "on" }] });
  expect(read((await set("on")).configOptions).currentValue).toBe("on");
  await expect(set("maybe")).rejects.toThrow("not one of");
  await say("/break");
  await expect
    .poll(() => read(ofKind(editor.updates, "config_option_update").at(-1).configOptions))
    .toMatchObject({ currentValue: "unavailable", options: [{ value: "off" }, { value: "unavailable" }] });
  expect(read((await set("off")).configOptions).currentValue).toBe("off");
  editor.model.script({ tool: "bash", args: { command: "true", outside: true } }, "Done.");
  await say("go");
  expect(editor.updates.map(({ title }) => title)).toContain("bash (outside) true");
  expect(read((await session()).configOptions)).toBeUndefined();
});

it("the flag in an editor's settings does not loosen the next chat", async () => {
  const chat = await session({ extensions: built("approvals"), args: ["--approvals-mode", "accept-edits"] });
  expect(modeOf(chat)).toBe("accept-edits");
  await chat.say("/approvals mode read-only");
  expect(modeOf(await chat.open())).toBe("read-only");
});
