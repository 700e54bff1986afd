import { join } from "node:path";
import {
  estimateTokens,
  type ExtensionAPI,
  type ExtensionRunner,
  SessionManager,
} from "@earendil-works/pi-coding-agent";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { type InProcessPi, startSession } from "@pi-consort/testkit/session";
import { defineToolset, writeToolsetDefaults } from "@pi-consort/tool-masking";
import { type Figure, race } from "./measure.ts";

const IDS = Array.from({ length: 1000 }, (_, index) => `t${index}`);

function declareAll(pi: ExtensionAPI): void {
  for (const id of IDS) {
    const execute = (): Promise<never> => Promise.reject(new Error("Never called"));
    pi.registerTool({ name: id, label: id, description: id, parameters: { type: "object" }, execute });
    defineToolset(pi, { id, names: new Set([id]), persistKey: `toolset-state:${id}` });
  }
}

/** Every entry is a choice, which is the worst case. Half of the toolsets end up off. */
function sessionWith(sandbox: Sandbox, entries: number): Promise<InProcessPi> {
  const sessionManager = SessionManager.inMemory(sandbox.cwd);
  for (let index = 0; index < entries; index++) {
    sessionManager.appendCustomEntry(`toolset-state:t${index % IDS.length}`, { enabled: index % 2 === 0 });
  }
  // Through JSON, as after a resume.
  const stored = JSON.parse(JSON.stringify([sessionManager.getHeader(), ...sessionManager.getEntries()])) as never;
  return startSession(sandbox, {
    extensions: [declareAll],
    sessionManager: SessionManager.inMemory(sandbox.cwd, undefined, stored),
  });
}

/** The hooks of one request with one tool call. */
async function guard(runner: ExtensionRunner): Promise<void> {
  const call = { toolCallId: "1", toolName: "t0" };
  await runner.emit({ type: "turn_start", turnIndex: 0, timestamp: 0 });
  await runner.emitContext([]);
  await runner.emitToolCall({ type: "tool_call", ...call, input: {} });
  await runner.emit({
    type: "tool_execution_end",
    ...call,
    result: { content: [], details: undefined },
    isError: false,
  });
}

/** Saves the keys over settings that have half of them. */
function saving(sandbox: Sandbox, keys: number): () => void {
  const defaults = (length: number, enabled: boolean): Record<string, { enabled: boolean }> =>
    Object.fromEntries(Array.from({ length }, (_, index) => [`toolset-state:t${index}`, { enabled }]));
  const settings = JSON.stringify({ toolsetDefaults: defaults(keys / 2, true) }, null, 2);
  const entries = defaults(keys, false);
  return () => {
    sandbox.write("agent/settings.json", settings);
    writeToolsetDefaults(entries, "global");
  };
}

/** Tools of the size that an MCP server's have, in five groups. */
function declareHundred(pi: ExtensionAPI): void {
  const execute = (): Promise<never> => Promise.reject(new Error("Never called"));
  const text = (description: string): object => ({ type: "string", description });
  const properties = {
    project: text("The project's key"),
    query: text("What to look for"),
    cursor: text("The page to go on from"),
  };
  for (const group of ["tracker", "wiki", "mail", "calendar", "storage"]) {
    const names = Array.from({ length: 20 }, (_, index) => `${group}_find_records_${index}`);
    const description = `Finds the records of a ${group} project that match a query, and returns one page of them.`;
    for (const name of names)
      pi.registerTool({ name, label: name, description, parameters: { type: "object", properties }, execute });
    defineToolset(pi, { id: group, names: new Set(names), persistKey: `toolset-state:${group}` });
  }
}

/** The tokens that a request's system messages have more than with those tools off. */
async function costOfHundred(sandbox: Sandbox): Promise<{ declared: number; onDemand: number }> {
  const measure = async (verb: string): Promise<number> => {
    const paths = [join(import.meta.dirname, "../packages/tool-masking/dist/extension/index.ts")];
    const pi = await startSession(sandbox, { paths, extensions: [declareHundred] });
    await pi.prompt(`/toolsets ${verb} *_find_records_*`);
    if ((await pi.offered()).includes("load_tools") !== (verb === "on-demand")) throw new Error("Wrong tools on offer");
    const system = pi.model.last.messages.filter(({ role }) => role === "system");
    return system.reduce((sum, message) => sum + estimateTokens(message), 0);
  };
  const off = await measure("disable");
  return { declared: (await measure("enable")) - off, onDemand: (await measure("on-demand")) - off };
}

export default async function benchmark(): Promise<Figure[]> {
  const sandbox = new Sandbox();
  const hundred = await costOfHundred(sandbox);
  const { session: long } = await sessionWith(sandbox, 100_000);
  const { session: short } = await sessionWith(sandbox, 1000);
  const times = await race({
    activateAll: () => long.setActiveToolsByName(IDS),
    restore: () => long.extensionRunner.emit({ type: "session_start", reason: "resume" }),
    getBranch: () => long.sessionManager.getBranch(),
  });
  if (long.getActiveToolNames().length !== IDS.length / 2) throw new Error("The restore masked the wrong tools");
  const guards = await race(
    { long: () => guard(long.extensionRunner), short: () => guard(short.extensionRunner) },
    201,
  );
  const saves = await race({ many: saving(sandbox, 10_000), few: saving(sandbox, 1000) }, 11);
  await sandbox.dispose();
  return [
    {
      name: "100 tools on demand",
      value: hundred.onDemand,
      baseline: hundred.declared,
      baselineName: "declaring them",
      unit: "tokens",
      target: 0.05,
    },
    {
      name: "Restore 1,000 toolsets from 100,000 entries",
      value: times.restore,
      baseline: times.getBranch,
      baselineName: "one getBranch()",
      target: 5,
    },
    {
      name: "Guard a request on 100,000 entries",
      value: guards.long,
      baseline: guards.short,
      baselineName: "on 1,000 entries",
      target: 1.2,
    },
    // Time that grew with the square would give 100.
    {
      name: "Save 10,000 defaults",
      value: saves.many,
      baseline: saves.few,
      baselineName: "1,000 defaults",
      target: 15,
    },
  ];
}
