// Which files differ between two commits, or between a commit and the index.
import { splitAtNul } from "../store/git.ts";
import type { Repository } from "./repository.ts";

/** By a file's path in the repository, its old and its new blob. Each is empty where there is no file. */
export type Differences = Map<string, [string, string]>;

/** Without `to`, it compares with the index. An empty commit stands for a branch that has none yet. */
export async function listDifferences(repository: Repository, from: string, to?: string): Promise<Differences> {
  if (from === to) return new Map();
  const toTree = async (commit: string): Promise<string> =>
    commit || (await repository.lines(["hash-object", "-t", "tree", "--stdin"])).join();
  const args = to === undefined ? ["diff-index", "--cached"] : ["diff-tree", "-r"];
  const trees = await Promise.all([from, to ?? []].flat().map(toTree));
  const fields = splitAtNul(await repository.git([...args, "-z", ...trees, "--"]));
  const differences: Differences = new Map();
  for (let at = 0; at < fields.length; at += 2) {
    const [, , old = "", blob = ""] = (fields[at] ?? "").split(" ").map((field) => field.replace(/^0+$/, ""));
    differences.set(fields[at + 1] ?? "", [old, blob]);
  }
  return differences;
}
