// Lines that were moved out of a file which stays can't go back, so their new file must keep them.
import { relative } from "node:path";
import type { Content, FileState, Step } from "../steps.ts";
import type { Store } from "../store/store.ts";

const isStored = (state: FileState): state is Content => state !== null && !state.isUnstored;

/** Each step with the lines that it would bring and take away. A line without a word, such as a brace, is in any file. */
async function* compareLines(store: Store, steps: readonly Step[]): AsyncGenerator<[string, string[], string[]]> {
  const needs = ({ before, after }: Step): Content[] => [before, after].filter(isStored);
  for await (const [{ path, before, after }, blobs] of store.withBlobs(steps, needs)) {
    const linesOf = (state: FileState): Set<string> => {
      const content = blobs.get(state?.blob ?? "");
      const lines = content && !content.includes(0) ? content.toString().split("\n") : [];
      return new Set(lines.map((line) => line.trim()).filter((line) => /[\p{L}\p{N}]/u.test(line)));
    };
    const [old, wanted] = [linesOf(before), linesOf(after)];
    yield [path, [...wanted].filter((line) => !old.has(line)), [...old].filter((line) => !wanted.has(line))];
  }
}

/** The planned files that have such lines, each with the reason to keep it. `staying` are the steps that are not made. */
export async function findMovedLines(
  store: Store,
  staying: readonly Step[],
  planned: readonly Step[],
): Promise<{ path: string; reason: string }[]> {
  const origins = new Map<string, string>();
  for await (const [path, brought] of compareLines(store, staying)) for (const line of brought) origins.set(line, path);
  const holders: { path: string; reason: string }[] = [];
  for await (const [path, , taken] of compareLines(store, origins.size > 0 ? planned : [])) {
    const origin = origins.get(taken.find((line) => origins.has(line)) ?? "");
    if (origin) holders.push({ path, reason: `has lines that can't go back to ${relative(store.root, origin)}` });
  }
  return holders;
}
