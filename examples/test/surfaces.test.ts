import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT, runPrint, useSandbox } from "@pi-consort/testkit";
import { startEditor } from "@pi-consort/testkit/acp";
import { FakeXai, PNG, WAV } from "@pi-consort/testkit/fake-xai";
import { EXTENSIONS } from "@pi-consort/testkit/repository";
import { expect, it } from "vitest";

const rows = readFileSync(join(REPO_ROOT, "docs/surfaces.md"), "utf8")
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.trim()))
  .filter((cells) => cells.length === 6 && cells[1].startsWith("`"))
  .map(([, name, , acp, print]) => ({ name: name.slice(1, -1), acp, print }));
const commands = rows.filter(({ name }) => name.startsWith("/"));
const tools = rows.filter(({ name }) => !name.startsWith("/"));

const TEXT = { query: "q", prompt: "p", topic: "t", code: "1", content: "c", text: "t", path: "a.wav" };
const ARGUMENTS = {
  ask_user: { questions: [{ id: "q", prompt: "Which?", options: ["a", "b"] }] },
  xai_analyze_image: { image: "a.png" },
  xai_edit_image: { prompt: "p", image: [{ path: "a.png" }] },
  xai_image_to_video: { image: { path: "a.png" } },
};
const LISTER = `export default (pi) => pi.registerCommand("ours", { handler: async () => {
  const names = (all) => all.filter(({ sourceInfo }) => sourceInfo.path.includes("/packages/")).map(({ name }) => name);
  pi.sendMessage({ customType: "x", display: true, content: JSON.stringify([names(pi.getCommands()), names(pi.getAllTools())]) });
} });`;

async function suite() {
  const sandbox = useSandbox();
  const fake = await new FakeXai().start();
  sandbox.defer(() => fake.stop());
  fake.versionFloor = "0.0.0";
  sandbox.write("agent/xai-oauth.json", { apiUrl: fake.apiUrl, proxyUrl: `${fake.url}/proxy/v1`, issuer: fake.url });
  sandbox.write("agent/auth.json", {
    "xai-auth": { type: "oauth", access: FakeXai.KEY, refresh: "", expires: Date.now() + 9e6 },
  });
  sandbox.write("project/a.png", PNG);
  sandbox.write("project/a.wav", WAV);
  const launch = {
    extensions: [...EXTENSIONS.map((name) => join(REPO_ROOT, "packages", name)), sandbox.write("lister.mjs", LISTER)],
    args: ["--model", "xai-auth/grok-4.7"],
  };
  return { sandbox, fake, launch };
}

it("docs/surfaces.md has every command and tool, and says what each does through the bridge", async () => {
  const { sandbox, fake, launch } = await suite();
  const editor = await startEditor(sandbox, launch);
  const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
  const say = (prompt) => editor.prompt(sessionId, prompt);
  const [registered, registeredTools] = JSON.parse((await say("/ours")).said[0].split("```")[1]);
  expect(new Set(commands.map(({ name }) => name.slice(1).split(" ")[0]))).toEqual(new Set(registered));
  expect(new Set(tools.map(({ name }) => name))).toEqual(new Set(registeredTools));

  const chats = () => fake.calls.filter(({ path }) => path.endsWith("/responses")).length;
  async function resultOf(prompt) {
    const [forms, requests] = [editor.forms.length, chats()];
    const { said, updates } = await say(prompt);
    const notices = updates.some(({ sessionUpdate }) => sessionUpdate === "notice");
    if (chats() > requests) return "A model run";
    if (editor.forms.length > forms) return "A form";
    if (/works only in Pi's terminal/.test(said[0])) return "Refused";
    return said[0]?.startsWith("Extension output:") ? "A message" : notices ? "Only a notice" : "Nothing";
  }
  for (const { name, acp } of commands) expect.soft(acp, name).toBe(await resultOf(name));

  await say(`/xai-tools enable ${registeredTools.filter((name) => name.startsWith("xai")).join(" ")}`);
  editor.onForm = () => ({ action: "accept", content: {} });
  for (const { name, acp } of tools) {
    const forms = editor.forms.length;
    fake.chat.push({ tool: name, args: ARGUMENTS[name] ?? TEXT });
    const { status } = (await say("go")).updates.findLast((update) => update.status);
    const shown = editor.forms.length > forms ? "A form" : "A tool call";
    expect.soft([name, status, acp]).toEqual([name, "completed", shown]);
  }
});

it("a command that is chosen in /menu's form answers within the same turn", async () => {
  const { sandbox, launch } = await suite();
  const editor = await startEditor(sandbox, launch);
  const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
  editor.onForm = ({ requestedSchema }) => ({
    action: "accept",
    content: {
      value: requestedSchema.properties.value.oneOf.find(({ title }) => title.startsWith("/ask:replay")).const,
    },
  });
  expect((await editor.prompt(sessionId, "/menu")).said).toEqual([expect.stringMatching(/^Extension output:/)]);
});

it("docs/surfaces.md quotes what each command writes in print mode", async () => {
  const { sandbox, launch } = await suite();
  const { stderr } = await runPrint(
    sandbox,
    commands.map(({ name }) => name),
    launch,
  );
  let from = 0;
  for (const { name, print } of commands) {
    from = stderr.indexOf(/"(.+)"/.exec(print)[1], from) + 1;
    expect(from, `${name} in:\n${stderr}`).toBeGreaterThan(0);
  }
});
