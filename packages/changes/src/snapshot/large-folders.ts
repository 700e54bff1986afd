// Decides what to leave out where there is too much.
import { extname } from "node:path";

export interface Listed {
  /** From the project's root, with `/`. */
  path: string;
  size: number;
}

export interface Budget {
  files: number;
  bytes: number;
}

/** How much of the budget the files take, by number or by size. */
const shareOf = (files: readonly Listed[], budget: Budget): number =>
  Math.max(files.length / budget.files, files.reduce((sum, { size }) => sum + size, 0) / budget.bytes);

/** Goes down for as long as one folder holds most of its parent. Empty if the files lie in the root itself. */
function findLargestFolder(files: readonly Listed[], budget: Budget, parent = ""): string {
  const groups = Map.groupBy(files, ({ path }) => path.slice(0, path.indexOf("/", parent.length) + 1));
  const shares = [...groups].map(([folder, inside]) => ({ folder, inside, share: shareOf(inside, budget) }));
  const [largest] = shares.sort((a, b) => b.share - a.share);
  if (!largest?.folder || (parent !== "" && largest.share < shareOf(files, budget) * 0.8)) return parent;
  return findLargestFolder(largest.inside, budget, largest.folder);
}

const MAX_FOLDERS = 20;

/** Leaves out the largest folders until the rest fits. Throws if that does not help. */
export function fitIntoBudget<File extends Listed>(
  files: readonly File[],
  budget: Budget,
): { kept: File[]; leftOut: string[] } {
  let kept = [...files];
  const leftOut: string[] = [];
  while (shareOf(kept, budget) > 1) {
    const folder = findLargestFolder(kept, budget);
    if (folder === "" || leftOut.push(folder) > MAX_FOLDERS) throw new Error("this folder holds too much");
    kept = kept.filter(({ path }) => !path.startsWith(folder));
  }
  return { kept, leftOut };
}

/** The endings, such as `.o`, of which there are more files than the budget allows. */
export function findFloods(files: readonly Listed[], budget: Budget): string[] {
  const kinds = Map.groupBy(files, ({ path }) => extname(path));
  return [...kinds].flatMap(([ending, group]) => (ending && shareOf(group, budget) > 1 ? ending : []));
}
