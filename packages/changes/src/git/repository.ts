// Reads one of the user's repositories, and runs git in it without any program that its config names.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { plainGitEnvironment } from "@pi-consort/kit/programs/find";
import { type GitOptions, runGit, runGitNow } from "../store/git.ts";
import { decodeBatch } from "../store/objects.ts";
import { findCommit, HEAD, OPERATION, splitLines, STASH, UPSTREAM, type Values } from "./change.ts";

const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "log.showSignature=false",
  "protocol.allow=never",
];
const REFS = ["refs/heads", "refs/tags", "refs/remotes", "refs/bisect", "refs/stash"];
const REF_FIELDS = "refname objectname symref HEAD upstream:remotename upstream:remoteref worktreepath".split(" ");
const INTENT_TO_ADD = 0x20000000;
/** An entry of `git ls-files --debug`, which alone tells an intent to add from an empty file. */
const ENTRY = /(\w) (\d+ \w+ \d)\t([^\0]+)\0.*\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+)\tflags: (\w+)\n/g;

/** The file or folder that shows each operation to be in progress. */
const OPERATIONS = {
  "rebase-merge": "rebase",
  // `git am` shares its folder with a rebase.
  "rebase-apply/applying": "patch series",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  sequencer: "cherry-pick",
  SQUASH_MSG: "squash",
  BISECT_START: "bisect",
};
/** git leaves some of these behind, so they count only during an operation. */
const COMPANIONS =
  "MERGE_MSG MERGE_MODE MERGE_RR MERGE_AUTOSTASH REBASE_HEAD BISECT_LOG BISECT_NAMES BISECT_TERMS BISECT_EXPECTED_REV".split(
    " ",
  );

/** Before the full name of a branch that another working tree has checked out. */
export const ELSEWHERE = "elsewhere:";

/** Its value is the names of the linked working trees. */
export const WORKTREES = "worktrees";

/** Its value is the latest lines of HEAD's reflog, by which later ones are known. */
const REFLOG = "reflog";
const REFLOG_FORMAT = ["log", "-g", "--date=unix", "--format=%gd %H %gs"];
const [MARK_LINES, MAX_REFLOG_LINES] = [3, 1000];

interface IndexEntry {
  /** As `INDEX` describes it. */
  value: string;
  /** The file's time and size when git last wrote or read it. */
  mtimeMs: number;
  size: number;
}
export type Index = Map<string, IndexEntry>;

/** Such as "merge". Undefined if none is in progress. */
export function nameOperation(values: Values): string | undefined {
  const names = Object.keys(values).filter((key) => key.startsWith(OPERATION) && values[key]);
  return Object.entries(OPERATIONS).find(([name]) => names.some((key) => key.startsWith(OPERATION + name)))?.[1];
}

/** The object of each stage of an entry. */
export const listBlobs = (value: string | undefined): string[] =>
  splitLines(value).flatMap((line) => (line.includes(" 160000 ") ? [] : (line.split(" ")[2] ?? [])));

export class Repository {
  readonly root: string;
  /** git's folder for this working tree, and the one that all its working trees share. */
  readonly folder: string;
  readonly commonFolder: string;

  private constructor(root: string, folder: string) {
    const pointer = join(folder, "commondir");
    this.root = root;
    this.folder = folder;
    this.commonFolder = existsSync(pointer) ? resolve(folder, readFileSync(pointer, "utf8").trim()) : folder;
  }

  /** Undefined unless this is the top of a working tree. */
  static at(root: string): Repository | undefined {
    const path = join(root, ".git");
    if (!existsSync(path)) return undefined;
    const folder = statSync(path).isFile()
      ? resolve(root, readFileSync(path, "utf8").replace("gitdir:", "").trim())
      : path;
    return existsSync(join(folder, HEAD)) ? new Repository(root, folder) : undefined;
  }

  /** The innermost one that holds this folder. */
  static around(folder: string): Repository | undefined {
    return Repository.at(folder) ?? (dirname(folder) === folder ? undefined : Repository.around(dirname(folder)));
  }

  readHashName(): string {
    return (
      /^\s*objectformat\s*=\s*(\w+)/im.exec(readFileSync(join(this.commonFolder, "config"), "utf8"))?.[1] ?? "sha1"
    );
  }

  git(args: readonly string[], input?: string, env?: NodeJS.ProcessEnv): Promise<Buffer> {
    return runGit(...this.prepare(args, input, env));
  }

  async lines(args: readonly string[], input: readonly string[] = []): Promise<string[]> {
    return splitLines(String(await this.git(args, input.map((line) => `${line}\n`).join(""))));
  }

  /** The commits that the first tips lead to and the others don't. */
  async listCommits(tips: readonly string[], others: readonly string[]): Promise<string[]> {
    const excluded = new Set(others.filter(Boolean));
    const own = tips.filter((tip) => tip && !excluded.has(tip));
    const input = [...own, ...Array.from(excluded, (tip) => `^${tip}`)];
    return own.length > 0 ? this.lines(["rev-list", "--ignore-missing", "--stdin"], input) : [];
  }

  async readBlobs(ids: readonly (string | undefined)[]): Promise<Map<string, Buffer>> {
    const input = [...new Set(ids)].flatMap((id) => (id ? `${id}\n` : [])).join("");
    return input ? decodeBatch(await this.git(["cat-file", "--batch"], input)) : new Map();
  }

  /** `file` may be a copy of the index. */
  async readIndex(file: string = join(this.folder, "index")): Promise<Index> {
    const listing = String(await this.git(["ls-files", "-svz", "--debug"], "", { GIT_INDEX_FILE: file }));
    const index: Index = new Map();
    for (const [, letter, entry, path = "", seconds, nanoseconds, size, flags = ""] of listing.matchAll(ENTRY)) {
      const value = `${index.get(path)?.value ?? ""}${parseInt(flags, 16) & INTENT_TO_ADD ? "N" : letter} ${entry}\n`;
      index.set(path, { value, mtimeMs: Number(seconds) * 1000 + Number(nanoseconds) / 1e6, size: Number(size) });
    }
    return index;
  }

  /** HEAD, the refs and the stash. It is synchronous, for an event whose handler Pi does not await. */
  readRefs(): Values {
    const ask = (...args: string[]): string[] => this.linesNow(args);
    const format = REF_FIELDS.map((field) => `%(${field})`).join("%09");
    const values: Values = {};
    for (const line of ask("for-each-ref", `--format=${format}`, ...REFS)) {
      const [name = "", id = "", symref, mark, remote, remoteName, worktree] = line.split("\t");
      if (symref || !id) continue;
      if (name === "refs/stash") values[STASH] = ask("log", "-g", "--format=%H %gs", name, "--").reverse().join("\n");
      else values[name] = id;
      if (remote) values[UPSTREAM + name] = `${remote} ${remoteName}`;
      if (mark === "*") values[HEAD] = name;
      else if (worktree) values[ELSEWHERE + name] = worktree;
    }
    const worktrees = join(this.commonFolder, WORKTREES);
    if (existsSync(worktrees)) values[WORKTREES] = readdirSync(worktrees).join("\n");
    values[HEAD] ??=
      ask("branch", "--show-current").map((name) => `refs/heads/${name}`)[0] ?? ask("rev-parse", HEAD).join();
    return values;
  }

  /** Adds to the refs what `readReflogSince` needs. */
  markReflog(refs: Values): Values {
    if (!findCommit(refs)) return refs;
    return { ...refs, [REFLOG]: this.linesNow([...REFLOG_FORMAT, `-${MARK_LINES}`, HEAD, "--"]).join("\n") };
  }

  /** The commit and the message of each line that HEAD's reflog has got since these values, the latest first. */
  async readReflogSince(values: Values): Promise<string[]> {
    const lines = await this.lines([...REFLOG_FORMAT, `-${MAX_REFLOG_LINES}`, HEAD, "--"]);
    const end = lines.findIndex((_line, at) => lines.slice(at, at + MARK_LINES).join("\n") === values[REFLOG]);
    return lines.slice(0, end < 0 ? undefined : end).map((line) => line.slice(line.indexOf(" ") + 1));
  }

  /** Latin-1 keeps each file's bytes. */
  readOperation(): Values {
    const exists = (name: string): boolean => existsSync(join(this.folder, name));
    const marks = Object.keys(OPERATIONS).filter(exists);
    const read = (name: string): [string, string][] => {
      const path = join(this.folder, name);
      if (statSync(path).isDirectory()) return readdirSync(path).flatMap((inner) => read(`${name}/${inner}`));
      // The sign sets an empty file apart from none.
      return [[OPERATION + name, `=${readFileSync(path, "latin1")}`]];
    };
    return marks.length > 0 ? Object.fromEntries([...COMPANIONS.filter(exists), ...marks].flatMap(read)) : {};
  }

  private linesNow(args: readonly string[]): string[] {
    return splitLines(String(runGitNow(...this.prepare(args))));
  }

  private prepare(args: readonly string[], input?: string, more?: NodeJS.ProcessEnv): [string[], GitOptions] {
    const env = { ...plainGitEnvironment(), GIT_CEILING_DIRECTORIES: dirname(this.root), ...more };
    return [
      [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args],
      { cwd: this.root, env, input, timeout: 60_000 },
    ];
  }
}
