// Each extension in use in one terminal, as far as to load all of its lazy parts.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startTerminal } from "@pi-consort/testkit";
import { launchBrowser } from "@pi-consort/testkit/browser";
import { PNG } from "@pi-consort/testkit/fake-xai";
import { expect } from "vitest";
import { changeSettings, modelCommands, readJson, useFakeXai } from "./helpers.ts";

const LOG_IMPORTS = `import { appendFileSync } from "node:fs";
import { registerHooks } from "node:module";
registerHooks({
  resolve(specifier, context, next) {
    const found = next(specifier, context);
    if (found.url.endsWith(".mjs")) appendFileSync(new URL("imports.log", import.meta.url), found.url + "\\n");
    return found;
  },
});`;

const SUBAGENT = `export default (pi) => pi.registerTool({
  name: "subagent", label: "Subagent", description: "Does nothing", parameters: { type: "object", properties: {} },
  execute: async () => ({ content: [{ type: "text", text: "Started." }] }),
});`;

let runs = 0;

/** Runs a prompt to its end, with the model taking these steps. */
export async function converse(pi, ...steps) {
  const end = `End of run ${++runs}.`;
  pi.model.script(...steps, end);
  pi.submit("go");
  await pi.see(end);
  await pi.idle();
}

async function command(pi, line, answer) {
  pi.submit(line);
  await pi.see(answer);
}

async function close(pi, text) {
  await pi.see(text);
  pi.press("escape");
  await pi.seeGo(text);
}

/** One batch with an overwrite, for which the recorder loads the shell's parser. */
const writeBesideCommand = (content) => [
  { tool: "bash", args: { command: "true" } },
  { tool: "write", args: { path: "b.txt", content } },
];

const FEATURES = {
  async "tool-masking"({ pi, sandbox }) {
    await command(pi, "/toolsets", "per request");
    await pi.click("[x] bash");
    await pi.see("[ ] bash");
    await close(pi, "per request");
    await converse(pi, { tool: "bash", args: { command: "true" } });
    expect([pi.model.last.tools.includes("bash"), pi.model.said("toolResult").at(-1)]).toEqual([
      false,
      expect.stringContaining("is off"),
    ]);
    const started = converse(pi, { tool: "subagent" });
    await pi.see(/may load no extensions|not installed for every Pi/);
    pi.press("escape");
    await started;
    expect(pi.model.said("toolResult").at(-1)).not.toContain("Started.");
    await command(pi, "/toolsets save", "settings.json");
    expect(readJson(sandbox.agentDir, "settings.json").toolsetDefaults).toMatchObject({
      "toolset-tool:bash": { enabled: false },
    });
  },

  async approvals({ pi, sandbox }) {
    await command(pi, "/approvals check ls && git push", "It would be refused.");
    await command(pi, "/approvals mode ask --project", "approvals: ask");
    const asked = converse(pi, { tool: "write", args: { path: "approved.txt", content: "yes" } });
    await pi.see("enter choose");
    pi.press("enter");
    await asked;
    expect(sandbox.read("project/approved.txt")).toBe("yes");
    await command(pi, "/approvals", "Add a rule");
    await pi.click("[ ] unrestricted");
    await pi.see("[x] unrestricted");
    await close(pi, "Add a rule");
  },

  async sandbox({ pi, sandbox }) {
    if (process.platform === "win32") return command(pi, "/sandbox check", "wsl --install");
    await command(pi, "/sandbox on", "sandbox: on");
    await converse(pi, { tool: "write", args: { path: "~/outside.txt", content: "no" } });
    expect(pi.model.said("toolResult").at(-1)).toContain("it is outside the project");
    // tool-masking may have turned bash off.
    if (!pi.model.last.tools.includes("bash")) {
      await pi.see(/tools: \d+ off/);
      pi.submit("/toolsets enable bash");
      await pi.seeGo(/tools: \d+ off/);
    }
    const args = { command: "echo yes > ~/outside.txt", paths: { write: ["~/outside.txt"] } };
    const asked = converse(pi, { tool: "bash", args });
    await pi.see("Open this path to the sandbox?");
    pi.press("enter");
    await asked;
    expect(sandbox.read("outside.txt")).toBe("yes\n");
    await command(pi, "/sandbox check", "Every wall holds");
    await command(pi, "/sandbox off", "sandbox: off");
  },

  async changes({ pi, sandbox }) {
    // The command loads the shell's parser. It changes nothing, since tool-masking may have turned bash off.
    const look = { tool: "bash", args: { command: "mkdir -p ." } };
    await converse(pi, look, { tool: "write", args: { path: "undone.txt", content: "a draft\n" } });
    await pi.see("Changed 1 file (+1 −0): undone.txt");
    await command(pi, "/changes", /Turn \d+ of \d+/);
    await close(pi, /Turn \d+ of \d+/);
    await command(pi, "/undo", /Undo turn \d+\?/);
    pi.press("enter");
    await pi.see("Undid turn");
    expect(readdirSync(sandbox.cwd)).not.toContain("undone.txt");
  },

  async "clickable-menu"({ pi }) {
    pi.press("alt+m");
    await pi.click("Add up");
    await pi.see("$ expr 40 + 2");
    pi.press("enter");
    await pi.see(/The command finished\.\n.*\n 42/);
  },

  async "ask-events"({ pi }) {
    const questions = [{ id: "a", prompt: "Which colour?", options: ["Crimson", "Teal"] }];
    const asked = converse(pi, { tool: "ask_user", args: { questions } });
    await pi.click("( ) Teal");
    await asked;
    expect(pi.model.said("toolResult").at(-1)).toContain("Teal");
    pi.model.script(JSON.stringify({ questions }), "Crimson it is.");
    await command(pi, "/answer", "( ) Crimson");
    pi.type("1\r");
    await pi.see("Crimson it is.");
    await pi.idle();
    expect(pi.model.said("user").at(-1)).toContain("Chosen: Crimson");
  },

  async "pocket-toolcall"({ pi, sandbox }) {
    await converse(pi, writeBesideCommand("pocket\n"));
    await converse(pi, { tool: "read", args: { path: "a.js" } });
    const link = /http:\/\/127\S+\//;
    await command(pi, "/pocket", link);
    const browser = await launchBrowser();
    sandbox.defer(() => browser.close());
    const page = await browser.newPage();
    await page.goto(link.exec(pi.screen)[0]);
    await expect.poll(() => page.textContent("body")).toMatch(/Read 1 file[^]*End of run/);
    await browser.close();
  },

  async "tool-display"({ pi }) {
    await converse(pi, { tool: "write", args: { path: "a.js", content: "let sum = 2;\n" } });
    expect(pi.screen).toMatch(/✓ write a\.js.*\n.*- let sum = 1;\n.*\+ let sum = 2;/);
    await converse(pi, writeBesideCommand("display\n"));
    await command(pi, "/tool-display", "Fold runs");
    pi.press("enter");
    await pi.see(/Preset +balanced/);
    await close(pi, "Fold runs");
  },

  async "xai-oauth"({ pi, sandbox, fake }) {
    // Only the account's catalog has this model, and the token that fetches it has expired.
    await command(pi, "/use xai-auth/grok-5", "grok-5: true");
    await command(pi, "/xai-tools enable image_to_video", "image_to_video is on");
    await command(pi, "/xai-tools", "type to search");
    await pi.see("$0.005 a post, $0.01 a profile + tokens");
    await pi.click("[ ] xAI web search");
    await pi.see("[x] xAI web search");
    await close(pi, "type to search");
    const video = { tool: "xai_image_to_video", args: { image: { path: "cat.png" } } };
    fake.chat.push([{ tool: "xai_web_search", args: { query: "tides" } }, video], "Grok has finished.");
    await command(pi, "go", "Grok has finished.");
    await pi.idle();
    expect(JSON.stringify(fake.calls.at(-1).body.input)).toMatch(/example\.org\/tides.*\.mp4/);
    const sessions = join(sandbox.agentDir, "sessions");
    const job = join("agent/sessions", ...readdirSync(sessions), "xai-files/a.video-job.json");
    sandbox.write(job, { requestId: "job-1", dollars: 1 });
    await command(pi, "/xai-tools videos", "Saved 1 of 1 video.");
    await command(pi, "/xai-tools check", "Try paid requests too?");
    pi.press("enter");
    await pi.see("xAI check:");
    await command(pi, "/xai-usage", "42.5%");
    await command(pi, "/use scripted/one", "scripted/one: true");
  },
};

/** Starts the sandbox's Pi with a config file for each extension, and a sign-in at a fake xAI. */
export async function startConfigured(sandbox, options = {}) {
  const { fake, env } = await useFakeXai(sandbox);
  const credential = { type: "oauth", access: "expired", refresh: "secret-refresh-1", expires: 1 };
  const action = { type: "shell", command: "expr", args: ["40", "+", "2"] };
  sandbox.write("agent/auth.json", { "xai-auth": credential });
  sandbox.write("agent/approvals.json", { deny: ["Bash(git push *)", "Read(.env)"], shortcut: "ctrl+alt+k" });
  sandbox.write("agent/clickable-menu.json", { items: [{ id: "add", label: "Add up", action }] });
  for (const name of ["ask-events", "pocket", "tool-display", "xai-oauth"]) sandbox.write(`agent/${name}.json`, {});
  changeSettings(sandbox, () => ({ toolsetDefaults: { "toolset-tool:edit": { enabled: true } } }));
  sandbox.write("project/a.js", "let sum = 1;\n");
  sandbox.write("project/b.txt", "b\n");
  sandbox.write("project/cat.png", PNG);
  const logger = pathToFileURL(sandbox.write("log-imports.mjs", LOG_IMPORTS));
  const pi = await startTerminal(sandbox, {
    rows: 60,
    extensions: [modelCommands(sandbox), sandbox.write("subagent.mjs", SUBAGENT)],
    env: { ...env, NODE_OPTIONS: `${sandbox.env.NODE_OPTIONS ?? ""} --import=${logger}` },
    ...options,
  });
  return { pi, sandbox, fake, readImports: () => sandbox.read("imports.log") };
}

export async function useFeatures(world, names) {
  for (const name of names) await FEATURES[name](world);
  expect(world.pi.raw).not.toMatch(/Failed to load|Extension .{0,200} error|Cannot find/);
}
