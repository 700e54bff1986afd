// The steps that the review of a turn, or of the whole session, is made from.
import { listsOf, type Restore } from "../history.ts";
import { isSame, type RecordList, type Step } from "../steps.ts";
import { readBranch, type Workspace } from "../workspace.ts";

const isOwn = ({ during, isByGit }: Step): boolean => during === undefined && !isByGit;

/** Of the calls' steps on a file, the one that a restore has taken back or made again. */
function findOrigin({ before, after }: Step, earlier: readonly Step[]): Step | undefined {
  const exact = earlier.findLast(
    (step) =>
      (isSame(step.before, after) && isSame(step.after, before)) ||
      (isSame(step.before, before) && isSame(step.after, after)),
  );
  return exact ?? earlier.find(isOwn) ?? earlier.at(-1);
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
    const mark = (step: Step): Step => {
      const origin: Partial<Step> | undefined =
        kind === "revert" ? { during } : findOrigin(step, byPath.get(step.path) ?? []);
      return { ...step, during: origin?.during, isByGit: origin?.isByGit };
    };
    return { since, steps: steps.map(mark), git };
  });
}
