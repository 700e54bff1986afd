// A branch that is renamed keeps its settings and its reflog, unlike one that is deleted while another is made.
import { BRANCHES, listChangedKeys, type Values } from "./change.ts";
import type { Repository } from "./repository.ts";

/** By each branch that only the present state has, the name that it had before, if only the other state has that. */
export async function findRenames(repository: Repository, now: Values, other: Values): Promise<Map<string, string>> {
  const branches = listChangedKeys(now, other).filter((key) => key.startsWith(BRANCHES));
  const absent = new Set(branches.filter((key) => !now[key]));
  const renames = new Map<string, string>();
  for (const key of absent.size > 0 ? branches.filter((one) => !other[one]) : []) {
    const messages = await repository.lines(["log", "-g", "--format=%gs", key, "--"]);
    const name = messages.map((line) => /^Branch: renamed (\S+)/.exec(line)?.[1] ?? "").find((one) => absent.has(one));
    if (name && absent.delete(name)) renames.set(key, name);
  }
  return renames;
}
