// The installed tarball, in a terminal, over RPC and in print mode.
import { join } from "node:path";
import { addTarball, runPrint, startRpc, startTerminal, useSandbox } from "@pi-consort/testkit";
import { describe, expect, it } from "vitest";

const load = (...names) => ({ tool: "load_tools", args: { names } });
const REVIEW = { choices: { "toolset-tool:bash": { enabled: false }, "toolset-tool:grep": { enabled: true } } };

async function installed(settings, ...others) {
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", settings);
  for (const name of ["tool-masking", ...others]) await addTarball(sandbox, name);
  return sandbox;
}

function addMcpServer(sandbox, exposure) {
  const docs = { command: process.execPath, args: [join(import.meta.dirname, "mcp-server.mjs")], exposure };
  sandbox.write("agent/mcp.json", { mcpServers: { docs } });
}

describe("in the terminal", () => {
  it("has profiles, tools on demand, a footer, and a line for each change", async () => {
    const sandbox = await installed({ toolsetProfiles: { review: REVIEW } }, "clickable-menu", "approvals");
    const pi = await startTerminal(sandbox, { rows: 70, args: ["--toolset-profile", "reveiw"] });
    const say = async (text, answer) => (pi.submit(text), pi.see(answer));
    await pi.see(/"reveiw" is unknown[^]*Profiles:\s+review\.[^]*tools: all off/);
    await say("first", "Reply 1.");
    expect(pi.model.last.tools).toEqual([]);

    await say("/menu", "type to search");
    await pi.click("Profile review");
    await pi.see("tools: profile review · 1 off");
    await say("/approvals mode ask --project", "approvals: ask");
    await say("/toolsets on-demand gre*", "1 off · 1 on demand");
    await say("/menu", "type to search");
    pi.type("/grep");
    await pi.see(/› +\[x] grep.*on demand/);
    pi.press("escape");
    pi.type("/write");
    await pi.see(/› +\[x] write/);
    pi.press("enter");
    await pi.see(/› +\[ ] write/);
    pi.press("escape", "escape");
    await pi.seeGo("[ ] write");
    await pi.see("Tools changed. Off: write.");
    pi.model.script(load("grep"), "Done loading.");
    await say("second", "Done loading.");
    expect(pi.model.requests.slice(1).map(({ tools }) => tools.toSorted().join())).toEqual([
      "edit,load_tools,read",
      "edit,grep,read",
    ]);

    await say("/toolsets", "› [-] builtin");
    pi.type("edit");
    await pi.see(/› +\[x] edit/);
    pi.press("enter");
    await pi.see(/› +\[ ] edit/);
    pi.press("escape", "escape");
    await pi.see("Tools changed. Off: edit.");
    await say("/toolsets profile save mine", "Saved the profile mine");
    await say("/toolsets save", /Saved.*On demand: grep\. Off: bash, edit, write\. 1 pattern/);
    await pi.see(/\*\s+\(on\s+demand\)/);
    await say("/toolsets defaults clear", "Cleared the defaults");
    await say("/toolsets help", "A NAME is");
    expect(pi.screen).not.toContain("Error: Usage");

    await say("/tree", "user: second");
    pi.type("second");
    await pi.seeGo("user: first");
    pi.press("enter");
    await pi.see("No summary");
    pi.press("enter");
    await pi.see("This branch has other tools. On: edit. On demand: grep.");
  });
});

describe("over RPC", () => {
  it.each(["direct", "codemode"])("loads the %s tools of an MCP server that connects late", async (exposure) => {
    const sandbox = await installed({ toolsetDefaults: { "toolset-on-demand:source:mcp:docs": { enabled: true } } });
    addMcpServer(sandbox, exposure);
    const first = await startRpc(sandbox);
    // Pi holds the first request only for a server with direct tools.
    if (exposure !== "direct") {
      const list = async () => (await first.prompt("/toolsets list"), first.displayed.at(-1));
      await expect.poll(list).toMatch(/mcp:docs +on demand/);
    }
    first.model.script(load("mcp:docs"), { tool: "mcp__docs__lookup" });
    await first.prompt("go");
    expect(first.model.requests[0].tools.filter((name) => /load_|lookup/.test(name))).toEqual(["load_tools"]);
    expect(first.model.said("toolResult")).toEqual(["Loaded 1 tool: mcp__docs__lookup.", "looked up"]);
    if (exposure !== "direct") return;
    await first.stop();

    const resumed = await startRpc(sandbox, { args: ["--continue"] });
    await resumed.prompt("go");
    expect(resumed.model.last.tools.filter((name) => /load_|lookup/.test(name))).toEqual(["mcp__docs__lookup"]);
    resumed.answer(/^\[x] mcp:docs \(loaded/, "Done");
    await resumed.prompt("/toolsets");
    expect([resumed.displayed, resumed.errors]).toEqual([["Tools changed. Off: mcp__docs__lookup."], []]);
  });

  it("keeps every tool off for an unknown profile, in a new session too", async () => {
    const sandbox = await installed({ toolsetProfiles: { review: REVIEW } });
    const pi = await startRpc(sandbox, { args: ["--toolset-profile", "nope"] });
    await pi.send({ type: "new_session" });
    await pi.prompt("/toolsets enable bash");
    pi.model.script({ tool: "bash", args: { command: "true" } });
    await pi.prompt("go");
    expect([pi.model.last.tools, pi.model.said("toolResult")]).toEqual([[], [expect.stringContaining("No tool")]]);
    expect(pi.notices[0]).toMatch(/"nope" is unknown.*Profiles: review\./);
    await pi.prompt("/toolsets profile review");
    await pi.prompt("go");
    expect(pi.model.last.tools.sort()).toEqual(["edit", "grep", "read", "write"]);
  });
});

it("in print mode takes a profile, runs nothing for an unknown one, and lets a flag beat a default", async () => {
  const toolsetDefaults = { "toolset-tool:ls": { enabled: true } };
  const sandbox = await installed({
    toolsetDefaults,
    toolsetProfiles: { review: { choices: { ...REVIEW.choices, "toolset-tool:ls": { enabled: false } } } },
  });
  const before = sandbox.read("agent/settings.json");
  const offered = async (...args) => (await runPrint(sandbox, ["go"], { args })).model.last.tools.sort().join(" ");
  expect(await offered("--toolset-profile", "review")).toBe("edit grep read write");
  expect(await offered()).toBe("bash edit ls read write");
  expect(await offered("--tools", "-ls")).toBe("bash edit read write");
  expect(await offered("--no-builtin-tools")).toBe("");
  const { code, stderr, model } = await runPrint(sandbox, ["go"], { args: ["--toolset-profile", "nope"] });
  expect([code, stderr, model.requests]).toEqual([1, expect.stringContaining("Profiles: review."), []]);
  expect(sandbox.read("agent/settings.json")).toBe(before);
});
