// A model that reads a file and then answers. It logs the process's CPU time at each prompt, so that the
// difference holds a whole turn with its drawing.
import { appendFileSync } from "node:fs";
import { fauxAssistantMessage, fauxProvider, type FauxResponseFactory, fauxToolCall } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export default function turnModel(pi: ExtensionAPI): void {
  const faux = fauxProvider({ provider: "turn", models: [{ id: "read", contextWindow: 100_000_000 }] });
  let turns = 0;
  const respond: FauxResponseFactory = ({ messages }) => {
    faux.appendResponses([respond]);
    return messages.at(-1)?.role === "toolResult"
      ? fauxAssistantMessage(`Turn ${++turns} is done.`)
      : fauxAssistantMessage([fauxToolCall("read", { path: "a.ts" })], { stopReason: "toolUse" });
  };
  faux.setResponses([respond]);
  pi.registerProvider(faux.provider);
  pi.on("input", () => {
    const { user, system } = process.cpuUsage();
    appendFileSync("../cpu.log", `${(user + system) / 1000}\n`);
  });
}
