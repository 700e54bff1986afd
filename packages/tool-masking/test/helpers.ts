import { useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import { defineToolset, TOOLSET_EVENTS } from "../src/index.ts";

export const BUILT_INS = ["read", "bash", "edit", "write"];
export const key = (id) => `toolset-state:${id}`;
export const spec = (id, names = [`${id}_tool`], more = {}) => ({
  id,
  names: new Set(names),
  persistKey: key(id),
  ...more,
});

export function tool(name, ran = [], more = {}) {
  return {
    name,
    label: name,
    description: `Does what ${name} does.`,
    promptSnippet: `snippet of ${name}`,
    parameters: { type: "object", properties: {} },
    async execute() {
      ran.push(name);
      return { content: [{ type: "text", text: `${name} ran` }], details: undefined };
    },
    ...more,
  };
}

/**
 * A real session with one extension that declares `specs` and registers their tools.
 * `tools` adds to a tool's definition by name; null leaves it unregistered.
 */
export async function withToolsets(
  specs,
  { tools = {}, before = [], after = [], sandbox = useSandbox(), session } = {},
) {
  const t = { sandbox, ran: [], events: [], sets: {} };
  const owner = (api) => {
    t.api = api;
    for (const [kind, channel] of Object.entries(TOOLSET_EVENTS))
      api.events.on(channel, (event) => t.events.push({ kind, ...event }));
    for (const one of specs) t.sets[one.id] = defineToolset(api, one);
    for (const name of new Set([...specs.flatMap((one) => [...one.names]), ...Object.keys(tools)])) {
      if (tools[name] !== null) api.registerTool(tool(name, t.ran, tools[name]));
    }
  };
  t.pi = await startSession(sandbox, {
    ...session,
    extensions: [...before, { name: "owner", factory: owner }, ...after],
  });
  t.on = (id) => t.sets[id].enable(t.api);
  t.off = (id) => t.sets[id].disable(t.api);
  t.isOn = (id) => t.sets[id].isEnabled(t.api);
  t.active = () => t.api.getActiveTools();
  t.branch = () => t.pi.session.sessionManager.getBranch();
  /** What the next request offers besides Pi's four. */
  t.offered = async () => (await t.pi.offered()).filter((name) => !BUILT_INS.includes(name)).sort();
  /** Has the model make a batch of calls, and returns their results. */
  t.call = async (...calls) => {
    t.pi.model.script(calls.map((call) => (typeof call === "string" ? { tool: call } : call)));
    await t.pi.prompt("go");
    return t.pi.model.said("toolResult").slice(-calls.length);
  };
  return t;
}
