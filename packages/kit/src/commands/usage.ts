import { didYouMean } from "./nearest.ts";
import type { Report } from "./report.ts";

/** The answer to arguments that don't fit a syntax such as `/menu [reload | path]`, with a guess at the slip. */
export function usage(syntax: string, args: string): Report {
  const words: string[] = syntax.replace(/^\S+/, "").match(/[a-z]+/g) ?? [];
  const slip = args
    .toLowerCase()
    .match(/\S+/g)
    ?.find((typed) => !words.includes(typed));
  // Any short word is close to a word of two letters.
  const guess = slip
    ? didYouMean(
        slip,
        words.filter(({ length }) => length > 2),
      )
    : "";
  return { text: `Usage: ${syntax}${guess.replace(" ", "\n")}`, level: "error" };
}

/** A command's state where nobody can be asked, with the way to change it. */
export function withUsage(state: Report, syntax: string): Report {
  // An editor does not wrap the lines of a listing.
  const wrapped = syntax.replace(/(.{40,}? \|) /g, "$1\n  ");
  return { ...state, text: `${state.text}\nUsage: ${wrapped}` };
}
