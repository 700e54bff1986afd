import { expect, it, onTestFinished, vi } from "vitest";
import { Outbox } from "../src/updates/outbox.ts";

it("joins a fast answer's text, and holds none back when the model pauses", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const sent = [];
  const outbox = new Outbox({ notify: async (_method, { update }) => void sent.push(update.content.text) }, "session");
  outbox.open();
  for (const text of ["a", "b", "c", "d"]) {
    outbox.stream("agent_message_chunk", "message", text);
    vi.advanceTimersByTime(6);
  }
  expect(sent).toEqual(["ab", "cd"]);
  outbox.stream("agent_message_chunk", "message", "e");
  outbox.say("After it.");
  expect([sent.slice(2), vi.getTimerCount()]).toEqual([["e", "\n\n", "After it."], 0]);
});
