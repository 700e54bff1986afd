// Lists the project's files. Paths are from its root, and a folder's ends with `/`.
import { type Dirent, readdirSync } from "node:fs";
import { type Store, TEMPORARY_PREFIX } from "../store/store.ts";
import { findIgnored, readRules } from "./ignore-rules.ts";
import type { Work } from "./work.ts";

export interface Listing {
  /** Those that are not known yet. */
  files: string[];
  /** The folders that were looked into, each with the text of its .gitignore. */
  open: Map<string, string>;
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

  *list(known: ReadonlyMap<string, unknown>): Work<Listing> {
    const listing: Listing = { files: [], open: new Map(), closed: new Set(), repositories: [] };
    const { last } = this;
    let hasNewRules = false;
    for (let level = [""]; level.length > 0;) {
      const below: string[] = [];
      for (const folder of level) {
        const rules = this.listFolder(folder, known, listing, below);
        hasNewRules ||= rules !== (last.open.get(folder) ?? rules);
        listing.open.set(folder, rules);
        yield;
      }
      const unsure = below.filter((folder) => hasNewRules || !(last.open.has(folder) || last.closed.has(folder)));
      const ignored = yield* findIgnored(this.store, this.folder, unsure);
      for (const folder of below)
        if (ignored.has(folder) || (!hasNewRules && last.closed.has(folder))) listing.closed.add(folder);
      level = below.filter((folder) => !listing.closed.has(folder));
    }
    this.last = listing;
    return listing;
  }

  /** Gives the folder's own rules. */
  private listFolder(folder: string, known: ReadonlyMap<string, unknown>, listing: Listing, below: string[]): string {
    let rules = "";
    for (const entry of readFolder(`${this.store.root}/${folder}`)) {
      const { name } = entry;
      const path = folder + name;
      if (name === ".git") listing.repositories.push(folder);
      if (entry.isDirectory()) {
        if (name === ".git" || this.leftOut.has(`${path}/`)) listing.closed.add(`${path}/`);
        else below.push(`${path}/`);
      } else if (!known.has(path) && !name.startsWith(TEMPORARY_PREFIX)) listing.files.push(path);
      if (name === ".gitignore" && entry.isFile()) rules = readRules(`${this.store.root}/${path}`);
    }
    return rules;
  }
}
