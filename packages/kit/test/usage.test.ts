import { expect, it } from "vitest";
import { usage } from "../src/commands/usage.ts";

const SYNTAX = "/tool [show | preset compact|balanced | on]";

it.each([
  ["shwo", '\nDid you mean "show"?'],
  ["Preset  blanced", '\nDid you mean "balanced"?'],
  ["preset", ""],
  ["x", ""],
  ["secret-token", ""],
])("answers %j with the syntax and %j", (args, guess) => {
  expect(usage(SYNTAX, args)).toEqual({ text: `Usage: ${SYNTAX}${guess}`, level: "error" });
});
