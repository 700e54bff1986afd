import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Prompt } from "@pi-consort/contracts";
import { Type } from "typebox";
import { tell } from "../commands/report.ts";
import { formatProblems, type LastGood, loadConfig, type Problem } from "../config/index.ts";

/** Gives the way to ring the bell and send the terminal's notification, unless the user has switched them off. */
export function createRinger(): (ctx: ExtensionContext, prompt: Prompt) => void {
  const lastGood: LastGood = new Map();
  let toldProblems = "";
  return (ctx, { kind }) => {
    const problems: Problem[] = [];
    function readSwitch(fileName: string, key: string): boolean | undefined {
      const schema = Type.Object({ [key]: Type.Optional(Type.Boolean()) }, { additionalProperties: true });
      const config = loadConfig({ fileName, schema }, ctx, lastGood);
      problems.push(...config.problems);
      return config.value[key];
    }
    // The switch was first ask-events' own, and users have it stored there.
    const isOn = readSwitch("settings.json", "promptBell") ?? readSwitch("ask-events.json", "bell") ?? true;
    const text = formatProblems(problems);
    if (text && text !== toldProblems) tell(ctx, text, "warning");
    toldProblems = text;
    // Fixed wording, since a notification may show on a locked screen. Pi has no call for either, and neither draws.
    const notice = kind === "approval" ? "Pi waits for your approval." : "Pi waits for your answer.";
    if (isOn) process.stdout.write(`\x07\x1b]777;notify;Pi;${notice}\x1b\\`);
  };
}
