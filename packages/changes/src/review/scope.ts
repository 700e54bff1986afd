// The steps that the review of a turn, or of the whole session, is made from.
import { listsOf, type Restore } from "../history.ts";
import { type FileState, isSame, type RecordList, reverse, type Step } from "../steps.ts";
import { readBranch, type Workspace } from "../workspace.ts";

const isOwn = ({ during, isByGit }: Step): boolean => during === undefined && !isByGit;

/** The latest of a file's steps that together lead from one state to another. Empty if none do. */
function findRun(steps: readonly Step[], start: FileState, end: FileState): Step[] {
  const upToEnd = steps.slice(0, steps.findLastIndex(({ after }) => isSame(after, end)) + 1);
  const first = upToEnd.findLastIndex(({ before }) => isSame(before, start));
  return first < 0 ? [] : upToEnd.slice(first);
}

/** Splits a restore's step into the calls' steps that it takes back or makes again. */
function splitByOrigin(step: Step, earlier: readonly Step[]): Step[] {
  const takenBack = reverse(findRun(earlier, step.after, step.before));
  const run = takenBack.length > 0 ? takenBack : findRun(earlier, step.before, step.after);
  if (run.length > 0)
    return run.map(({ before, after, during, isByGit }) => ({ ...step, before, after, during, isByGit }));
  // It was merged with later edits, so no state matches.
  const origin = earlier.find(isOwn) ?? earlier.at(-1);
  return [{ ...step, during: origin?.during, isByGit: origin?.isByGit }];
}

/** A restore's steps don't say whose work they take back. Here each is marked like that work, so the two cancel out. */
export async function readScope(workspace: Workspace, turn: string | undefined): Promise<RecordList[]> {
  const { turns, reversible, records: all } = readBranch(workspace);
  const ofTurn = turns.find(({ id }) => id === turn)?.records;
  if (turn !== undefined && !ofTurn) throw new Error("This branch has no such turn.");
  const groupReverts = reversible.filter((one) => one.turn === turn && one.during !== undefined);
  const records: ({ list: string } & Partial<Restore>)[] = ofTurn ? [...ofTurn, ...groupReverts] : all;
  const byPath = new Map<string, Step[]>();
  return (await workspace.store.readLists(listsOf(records))).map(({ since, steps, git }, index) => {
    const record = records[index];
    if (!record?.kind) {
      for (const step of steps) byPath.set(step.path, [...(byPath.get(step.path) ?? []), step]);
      return { since, steps, git };
    }
    const { kind, during } = records.find(({ id }) => id !== undefined && id === record.of) ?? record;
    const mark = (step: Step): Step[] =>
      kind === "revert" ? [{ ...step, during }] : splitByOrigin(step, byPath.get(step.path) ?? []);
    return { since, steps: steps.flatMap(mark) };
  });
}
