import { existsSync } from "node:fs";
import { join } from "node:path";
import { holdTimers, useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import askEvents from "../src/register.ts";

export const ENTRY = join(import.meta.dirname, "../dist/extension/index.ts");

const options = (...labels) => labels.map((label) => ({ value: label.toLowerCase(), label }));
export const COLOUR = {
  id: "colour",
  label: "Colour",
  prompt: "Which colour?",
  options: options("Red", "Green", "Blue"),
};
export const EXTRAS = {
  id: "extras",
  label: "Extras",
  prompt: "Which extras?",
  type: "multi",
  options: options("Tests", "Docs"),
};
export const WHY = { id: "why", label: "Why", prompt: "Why so?" };
export const askCall = (...questions) => ({ tool: "ask_user", args: { questions } });

/** A listener for a child Pi, and the way to read what it heard. */
export function eventLog(sandbox) {
  const log = join(sandbox.root, "events.jsonl");
  const path = sandbox.write(
    "listener.mjs",
    `import { appendFileSync } from "node:fs";
     export default (pi) => { for (const channel of ["ask:started", "ask:completed"])
       pi.events.on(channel, (data) => appendFileSync(${JSON.stringify(log)}, JSON.stringify([channel, data]) + "\\n")); };`,
  );
  const read = () =>
    existsSync(log)
      ? sandbox
          .read("events.jsonl")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];
  return { path, read };
}

/** A session in this process. `answer` plans the host's replies: a pattern for a select, text for an input. */
export async function start({ sandbox = useSandbox(), other = () => {}, ui, ...rest } = {}) {
  const [events, dialogs, planned] = [[], [], []];
  const listener = (api) => {
    for (const channel of ["ask:started", "ask:completed"])
      api.events.on(channel, (data) => events.push([channel, structuredClone(data)]));
  };
  const dialog = async (title, choices, { signal }) => {
    dialogs.push({ title, choices });
    const next = planned.shift();
    if (typeof next === "function") return next(signal);
    return next instanceof RegExp ? choices.find((choice) => next.test(choice)) : next;
  };
  const pi = await startSession(sandbox, {
    extensions: [askEvents, listener, other],
    ui: { select: dialog, input: dialog, ...ui },
    ...rest,
  });
  return Object.assign(pi, {
    events,
    dialogs,
    answer: (...replies) => planned.push(...replies),
    channels: () => events.map(([channel]) => channel),
    /** Has the model call the tool, and returns the result message. */
    async ask(call) {
      pi.model.script(call);
      await pi.prompt("go");
      return pi.session.messages.findLast(({ role }) => role === "toolResult");
    },
  });
}

export const ONE_FORM = ["ask:started", "ask:completed"];
/** A dialog that stays open until Pi withdraws it. */
export const waits = (signal) => new Promise((resolve) => signal.addEventListener("abort", () => resolve(undefined)));

/** Gives forms a timeout of 7 minutes, which passes when the test fires it. */
export function holdTimeout(sandbox) {
  sandbox.write("agent/ask-events.json", { timeoutSeconds: 420 });
  return holdTimers(sandbox, 420_000);
}
