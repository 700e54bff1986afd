// Beside Pi's own example of a plan mode, which saves the tool list, sets its own, and later puts the saved one back.
import { join } from "node:path";
import { getExamplesPath } from "@earendil-works/pi-coding-agent";
import { Sandbox, useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { defineToolset } from "../src/index.ts";
import toolsets from "../src/register.ts";
import { spec, tool } from "./helpers.ts";

const { default: planMode } = await import(join(getExamplesPath(), "extensions/plan-mode/index.ts"));
const notes = { name: "notes", factory: (api) => api.registerTool(tool("note_add")) };
const USUAL = ["bash", "edit", "note_add", "read", "write"];
const PLANNING = ["bash", "find", "grep", "ls", "note_add", "read"];

describe.each([
  ["before", [planMode, toolsets]],
  ["after", [toolsets, planMode]],
])("with a plan mode loaded %s /toolsets", (_order, extensions) => {
  async function start({ sandbox = useSandbox(), more = [], select } = {}) {
    const pi = await startSession(sandbox, {
      extensions: [...extensions, notes, ...more],
      ui: { theme: { fg: (_colour, text) => text }, select },
    });
    /** Takes the steps, and returns what the next request offers. */
    const after = async (...steps) => {
      for (const step of steps) {
        if (step === "reload") await pi.session.reload();
        else if (step === "resume") {
          const { sessionFile } = pi.session;
          await pi.runtime.newSession();
          await pi.runtime.switchSession(sessionFile);
        } else await pi.prompt({ plan: "/plan", go: "go" }[step] ?? `/toolsets ${step}`);
      }
      const offered = (await pi.offered()).sort();
      expect(pi.errors).toEqual([]);
      return offered;
    };
    return { pi, after };
  }

  it.each(
    [
      ["disable write", "plan", "reset"],
      ["disable edit write", "plan", "go", "reset"],
      ["disable bash edit write", "plan", "go", "reset"],
      ["disable builtin", "plan", "reset"],
      ["disable write", "plan", "enable builtin"],
      ["disable notes", "plan", "reset"],
      ["disable write", "plan", "disable grep bash", "reset"],
      ["focus read", "plan", "focus off"],
      ["on-demand write", "plan", "go", "reset"],
      ["go", "disable write", "plan", "resume", "reset"],
      ["plan", "disable write grep", "reset"],
      ["disable write", "plan", "go", "reload", "reset"],
      ["disable write", "plan", "go", "resume", "reset"],
      ["disable write", "plan", "reset", "go", "resume"],
      ["disable write", "plan", "reset", "reload"],
      ["disable bash", "plan", "reload", "reset"],
    ].map((steps) => [steps]),
  )("%j leaves the mode its tools, and gives the usual ones afterwards", async (steps) => {
    const { after } = await start();
    expect(await after(...steps)).toEqual(PLANNING);
    expect(await after("plan")).toEqual(USUAL);
  });

  it("says why write stays off, and refuses a call of it", async () => {
    const sandbox = useSandbox();
    const { pi, after } = await start({ sandbox });
    await after("disable write", "plan", "reset");
    expect(pi.displayed.at(-1)).toMatch(/^Off until another extension's mode ends, or you enable it: write\./);
    pi.model.script({ tool: "write", args: { path: "a.txt", content: "x" } });
    await after();
    expect(() => sandbox.read("project/a.txt")).toThrow(/ENOENT/);
  });

  it("gives write back when the user chooses to execute the plan", async () => {
    const { pi, after } = await start({ select: async (_title, options) => options[0] });
    await after("disable write", "plan", "reset");
    pi.model.script("Plan:\n1. Write the notes file");
    await pi.prompt("go");
    await pi.session.waitForIdle();
    const request = pi.model.requests.find(({ messages }) => JSON.stringify(messages).includes("Execute the plan."));
    expect(request.tools.sort()).toEqual(USUAL);
  });

  it("switches a tool on by name at once, and keeps it when the mode ends", async () => {
    const { after } = await start();
    expect(await after("disable write", "plan", "enable write")).toEqual([...PLANNING, "write"]);
    expect(await after("plan")).toEqual(USUAL);
  });

  it("takes back a tool that the user added, although the mode's saved list has it", async () => {
    const { after } = await start();
    expect(await after("enable grep", "plan", "reset", "plan")).toEqual(USUAL);
  });

  it("gives a tool back on resume if no request followed the reset", async () => {
    const { after } = await start();
    expect(await after("disable write", "go", "reset", "reload", "resume")).toEqual(USUAL);
  });

  it("keeps a tool off after the mode if the user has not reset it", async () => {
    const { after } = await start();
    expect(await after("plan", "disable write bash", "plan")).toEqual(["edit", "note_add", "read"]);
    expect(await after("reset")).toEqual(USUAL);
  });

  it("does not let the model load write", async () => {
    const { pi, after } = await start();
    await after("on-demand write note_add", "plan");
    pi.model.script({ tool: "load_tools", args: { names: ["*"] } });
    expect(await after()).toEqual(PLANNING);
    expect(await after("plan")).toEqual(["bash", "edit", "load_tools", "note_add", "read"]);
  });

  it("treats the tools of a toolset alike", async () => {
    const owner = (api) => void defineToolset(api, spec("saving", ["write", "note_add"]));
    const { after } = await start({ more: [owner] });
    expect(await after("disable saving", "plan", "reset")).toEqual(PLANNING);
    expect(await after("plan")).toEqual(USUAL);
  });

  it("never offers what the user or the mode has off, and loses no tool, over random steps", async () => {
    const step = fc.constantFrom(
      ...["plan", "plan", "reset", "go", "reload", "resume"],
      ...["write", "edit", "bash", "grep"].map((name) => `disable ${name}`),
    );
    const check = async (steps) => {
      const sandbox = new Sandbox();
      try {
        const { after } = await start({ sandbox });
        const isPlanning = steps.filter((one) => one === "plan").length % 2 === 1;
        // Pi resumes with the list of the last request, so one comes before each resume.
        const taken = steps.flatMap((one) => (one === "resume" ? ["go", one] : one));
        const off = steps.slice(steps.lastIndexOf("reset") + 1).map((one) => one.replace("disable ", ""));
        const expected = (isPlanning ? PLANNING : USUAL).filter((name) => !off.includes(name));
        expect(await after("go", ...taken)).toEqual(expected);
        expect(await after("reset", ...(isPlanning ? ["plan"] : []))).toEqual(USUAL);
      } finally {
        await sandbox.dispose();
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 12 }), check), {
      seed: 24,
      numRuns: 40,
    });
  });
});
