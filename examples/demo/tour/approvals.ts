import type { Seen, Turn } from "../model.ts";
import type { Stage } from "./stage.ts";

/** The demo's approvals.json has a rule for each, and no other part of the tour meets those rules. */
const SCENES = [
  { say: "**approvals.** A rule denies reading `.env`, also from the shell. I try all the same.", command: "cat .env" },
  { say: "Another rule has `rm` ask you first. Allow it or deny it, as you like.", command: "rm -f weeds.txt" },
];

export function* approvals(stage: Stage): Generator<Turn, void, Seen> {
  for (const { say, command } of SCENES) {
    const { results } = yield { say, calls: [{ tool: "bash", args: { command } }] };
    // A refusal's third line is advice for the model.
    stage.note(`My call \`${command}\` gave: ${results.join("\n").split("\n", 2).join(" ")}`);
  }
}
