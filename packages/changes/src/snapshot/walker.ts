// Lists the project's files.
import { type Dirent, readdirSync } from "node:fs";
import { type Store, TEMPORARY_PREFIX } from "../store/store.ts";
import { findIgnored, readRules } from "./ignore-rules.ts";
import type { Work } from "./work.ts";

export interface Listing {
  /** The folders that were looked into, each with its files' names and the text of its .gitignore. */
  open: Map<string, { names: string[]; rules: string }>;
  /** Those that were not: ignored, left out, or a `.git`. */
  closed: Set<string>;
  /** The folders that have a `.git`. */
  repositories: string[];
}

function readFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (error) {
    // Any other error, such as too many open files, would make the folder's files look new the next time.
    if (/^E(NOENT|NOTDIR|ACCES|PERM|NAMETOOLONG)$/.test((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

export class Walker {
  /** The folders that are too large, or Pi's own. */
  readonly leftOut = new Set<string>();
  private readonly store: Store;
  private readonly folder: string;
  /** git is asked only about folders that are new, unless a .gitignore has changed. */
  private last: Pick<Listing, "open" | "closed"> = { open: new Map(), closed: new Set() };

  constructor(store: Store, folder: string) {
    this.store = store;
    this.folder = folder;
  }

  /** git is asked about the `expected` folders at once, and about the others level by level. */
  *list(expected: readonly string[] = []): Work<Listing> {
    const verdicts = new Map<string, boolean>();
    try {
      yield* this.judge([...new Set(expected)], verdicts);
    } catch {
      // git refuses a folder that a link has taken the place of.
    }
    const listing: Listing = { open: new Map(), closed: new Set(), repositories: [] };
    const { last } = this;
    let hasNewRules = false;
    for (let level = [""]; level.length > 0;) {
      const below: string[] = [];
      for (const folder of level) {
        const rules = this.listFolder(folder, listing, below);
        hasNewRules ||= rules !== (last.open.get(folder)?.rules ?? rules);
        yield;
      }
      const isKnown = (folder: string): boolean => !hasNewRules && (last.open.has(folder) || last.closed.has(folder));
      yield* this.judge(
        below.filter((folder) => !verdicts.has(folder) && !isKnown(folder)),
        verdicts,
      );
      for (const folder of below) if (verdicts.get(folder) ?? last.closed.has(folder)) listing.closed.add(folder);
      level = below.filter((folder) => !listing.closed.has(folder));
    }
    this.last = listing;
    return listing;
  }

  private *judge(folders: readonly string[], verdicts: Map<string, boolean>): Work<void> {
    const ignored = yield* findIgnored(this.store, this.folder, folders);
    for (const folder of folders) verdicts.set(folder, ignored.has(folder));
  }

  /** Gives the folder's own rules. */
  private listFolder(folder: string, listing: Listing, below: string[]): string {
    const [names, whole] = [[] as string[], `${this.store.root}/${folder}`];
    let rules = "";
    for (const entry of readFolder(whole)) {
      const { name } = entry;
      if (name === ".git") listing.repositories.push(folder);
      if (name === ".gitignore" && entry.isFile()) rules = readRules(whole + name);
      if (entry.isDirectory()) {
        const path = `${folder}${name}/`;
        if (name === ".git" || this.leftOut.has(path)) listing.closed.add(path);
        else below.push(path);
      } else if (!name.startsWith(TEMPORARY_PREFIX)) names.push(name);
    }
    listing.open.set(folder, { names, rules });
    return rules;
  }
}

/** The listed files that are not among those known. */
export function* listUnknown(
  folders: Iterable<[string, { names: readonly string[] }]>,
  known: Pick<ReadonlySet<string>, "has">,
): Work<string[]> {
  const paths: string[] = [];
  for (const [folder, { names }] of folders) {
    for (const name of names) if (!known.has(folder + name)) paths.push(folder + name);
    yield;
  }
  return paths;
}
