import { createCodemodeExtension } from "@earendil-works/pi-coding-agent";
import { CALL_STATUS_CHANNEL } from "@pi-consort/contracts";
import { useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { findUnstarted, reduceBatch } from "../src/calls/life.ts";
import { CallTracker } from "../src/pi-workarounds/call-tracker.ts";

const nextTask = () => new Promise((resolve) => setImmediate(resolve));

it("whatever the events, a batch has one call at the gates at most, and none runs beside it", async () => {
  const types = ["arrived", "held", "released", "cleared", "started", "probably-started", "ended"];
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...types), fc.nat(3)), { maxLength: 30 }), (events) => {
      let batch = [];
      let arrivals = 0;
      for (const [type, back] of events) {
        const toolCallId = String(type === "arrived" ? ++arrivals : arrivals - back);
        batch = reduceBatch(Object.freeze(batch.map(Object.freeze)), { type, toolCallId });
        const gated = batch.filter(({ phase }) => phase === "gated" || phase === "held");
        expect(gated).toEqual(gated.length > 0 ? [batch.at(-1)] : []);
        if (gated.length > 0) expect(findUnstarted(batch)).toEqual(batch.filter(({ phase }) => phase !== "ended"));
        if (gated[0]?.phase === "held") expect(batch.filter(({ isWaiting }) => !isWaiting)).toEqual([]);
      }
    }),
  );
});

/** Two extensions track the calls, around a gate that does what each call's arguments say. */
async function track() {
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", { defaultTools: ["+codemode"] });
  const trackers = [];
  const started = new Set();
  const seen = [];
  const faults = [];
  const tracking = (pi) => {
    const tracker = new CallTracker(pi);
    trackers.push(tracker);
    tracker.on("lastGate", ({ input }) => (input.veto ? "Vetoed" : undefined));
    tracker.on("beforeStart", (batch) => faults.push(...batch.filter(({ toolCallId }) => started.has(toolCallId))));
  };
  const look = (id, moment) => seen.push([moment, ...trackers.map((one) => one.find(id)).map(({ phase }) => phase)]);
  const tools = (pi) => {
    const execute = async (id) => {
      started.add(id);
      await nextTask();
      await nextTask();
      look(id, "runs");
      faults.push(...trackers.map((one) => one.find(id)).filter(({ isWaiting }) => isWaiting && !isMuffled));
      return { content: [], details: undefined };
    };
    const tool = { label: "", description: "", parameters: { type: "object" }, execute };
    pi.registerTool({ ...tool, name: "quiet" });
    pi.registerTool({ ...tool, name: "in_turn", executionMode: "sequential" });
  };
  let isMuffled = false;
  const gate = (pi) =>
    pi.on("tool_call", async ({ toolCallId, input }, ctx) => {
      const tell = (status) => pi.events.emit(CALL_STATUS_CHANNEL, { toolCallId, status });
      if (input.gate === "channel") tell("waiting");
      const wait = async () => {
        await nextTask();
        await nextTask();
        look(toolCallId, input.gate ?? "passes");
        for (const tracker of trackers) {
          const unrun = tracker.open.filter((call) => call.toolName !== "codemode" && !started.has(call.toolCallId));
          expect(tracker.unstarted).toEqual(
            expect.arrayContaining(unrun.filter((call) => call.outermostId === call.toolCallId)),
          );
        }
      };
      onDialog = wait;
      await (input.gate === "dialog" ? ctx.ui.confirm("Allow?", "") : wait());
      if (input.gate === "channel") tell("running");
      return input.gate === "blocks" ? { block: true, reason: "No" } : undefined;
    });
  let onDialog;
  const muffler = (pi) => pi.on("tool_call", () => (isMuffled ? { block: false } : undefined));
  const pi = await startSession(sandbox, {
    extensions: [createCodemodeExtension(), tools, tracking, gate, tracking, muffler],
    ui: { confirm: () => onDialog() },
  });
  async function run(calls, muffles = false) {
    isMuffled = muffles;
    seen.length = 0;
    started.clear();
    pi.model.script(calls);
    await pi.prompt("go");
    expect([faults, pi.errors, trackers.flatMap(({ open }) => open)]).toEqual([[], [], []]);
    return { seen: seen.map((one) => one.join(" ")), started: started.size };
  }
  return run;
}

it("in a real Pi, every extension knows the phase of each call, whether it is parallel, sequential or nested", async () => {
  const run = await track();
  const args = fc.record({ gate: fc.constantFrom("silent", "channel", "dialog", "blocks"), veto: fc.boolean() });
  const call = fc.record({ tool: fc.constantFrom("quiet", "quiet", "in_turn", "nested"), args });
  await fc.assert(
    fc.asyncProperty(fc.array(call, { minLength: 1, maxLength: 4 }), async (calls) => {
      // Scripts that run at once would share the one dialog.
      const script = calls.find(({ tool }) => tool === "nested");
      const given = calls.filter((one) => one.tool !== "nested" || one === script);
      const code = `await tools.quiet(${JSON.stringify(script?.args)})`;
      const { seen, started } = await run(
        given.map((one) => (one === script ? { tool: "codemode", args: { code } } : one)),
      );
      const running = given.filter(({ args }) => args.gate !== "blocks" && !args.veto);
      const atGate = ({ args: { gate } }) => `${gate} ${/channel|dialog/.test(gate) ? "held held" : "gated gated"}`;
      const expected = [...given.map(atGate), ...(script ? ["passes gated gated"] : [])];
      expect(seen.filter((one) => !one.startsWith("runs")).sort()).toEqual(expected.sort());
      expect(started).toBe(running.length);
      // After a call that was turned down, only a sign of life proves that the rest have started.
      if (running.length === given.length)
        expect(new Set(seen.filter((one) => one.startsWith("runs")))).toEqual(new Set(["runs running running"]));
    }),
    { numRuns: 40 },
  );
});

it("where a later gate's result hides the last gate, a call counts as unstarted until it shows life", async () => {
  const { seen } = await (await track())([{ tool: "quiet", args: { gate: "channel" } }], true);
  expect(seen).toEqual(["channel held held", "runs gated gated"]);
});

it("shows a call behind such a gate as running once its tool reads any argument", async () => {
  const statuses = [];
  const extension = (pi) => {
    new CallTracker(pi).on("status", ({ status }) => statuses.push(status));
    async function execute(_id, { seconds }) {
      return { content: [{ type: "text", text: `${statuses.at(-1)} for ${seconds}` }], details: undefined };
    }
    pi.registerTool({ name: "wait", label: "", description: "", parameters: { type: "object" }, execute });
  };
  const pi = await startSession(useSandbox(), { extensions: [extension, (api) => api.on("tool_call", () => ({}))] });
  pi.model.script({ tool: "wait", args: { seconds: 5 } });
  await pi.prompt("go");
  expect(pi.model.said("toolResult")).toEqual(["running for 5"]);
});
