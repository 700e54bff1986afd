// For a file that a plan must leave, the version that it was to get, as a new file beside it.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isBehindLink } from "../snapshot/file.ts";
import { type Content, isLink, type Step } from "../steps.ts";
import { askUsersGit } from "../store/git.ts";
import type { Store } from "../store/store.ts";
import { NOT_IN_STORE, type Plan } from "./plan.ts";
import type { ShowPath } from "./preview.ts";

export interface StoredVersion {
  path: string;
  content: Content;
  isIgnored: boolean;
}

export function findStoredVersions({ conflicts }: Plan, steps: readonly Step[]): StoredVersion[] {
  const byPath = Map.groupBy(steps, ({ path }) => path);
  return conflicts.flatMap(({ path, reason }) => {
    if (reason === NOT_IN_STORE) return [];
    const own = byPath.get(path) ?? [];
    const content = own.at(-1)?.after;
    const isIgnored = own.some((step) => step.isIgnored);
    return content && !content.isUnstored && !isBehindLink(path) ? { path, content, isIgnored } : [];
  });
}

/** Gives the new file's path. Each way of making it fails if the name is taken. */
function create(name: string, { path, content, isIgnored }: StoredVersion, bytes: Buffer): string {
  // git would not ignore the new name, and a secret could be committed. A folder can have itself ignored.
  if (isIgnored) {
    mkdirSync(name, { mode: 0o700 });
    writeFileSync(join(name, ".gitignore"), "*\n");
  }
  const target = isIgnored ? join(name, basename(path).replace(/^\.gitignore$/, "gitignore")) : name;
  if (isLink(content)) symlinkSync(bytes, target);
  else writeFileSync(target, bytes, { flag: "wx", mode: content.mode & 0o777 });
  return target;
}

function save(version: StoredVersion, bytes: Buffer): string {
  const { path, content } = version;
  mkdirSync(dirname(path), { recursive: true, mode: content.folderMode });
  for (let number = 1; ; number++) {
    try {
      return create(`${path}.stored${number > 1 ? `-${number}` : ""}`, version, bytes);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

/** By each file's path, the words that say where its stored version is now, or why it is not. */
export async function saveStoredVersions(
  store: Store,
  versions: readonly StoredVersion[],
  show: ShowPath,
): Promise<Map<string, string>> {
  const outcomes = new Map<string, string>();
  for await (const [version, blobs] of store.withBlobs(versions, ({ content }) => [content])) {
    const bytes = blobs.get(version.content.blob);
    // A file that a tool named has no mark, though git may ignore it.
    const isIgnored =
      version.isIgnored ||
      (await askUsersGit(dirname(version.path), "check-ignore", `./${basename(version.path)}`)) !== "";
    try {
      outcomes.set(version.path, bytes ? `is now in ${show(save({ ...version, isIgnored }, bytes))}` : "is gone");
    } catch (error) {
      outcomes.set(version.path, `could not be written (${(error as NodeJS.ErrnoException).code ?? "unknown error"})`);
    }
  }
  return outcomes;
}
