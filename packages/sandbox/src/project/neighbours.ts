// The user's other projects. A name that is denied anywhere is closed there too, as far as a quick search reaches.
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { FileDenial, FilePattern } from "@pi-consort/contracts";
import { findMainCheckout } from "@pi-consort/kit/config/personal";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { isInside, listAncestors } from "@pi-consort/kit/files/inside-folder";
import { holdsHome } from "@pi-consort/kit/files/project-root";
import { listTemporaryFolders } from "../paths.ts";
import { matchesPattern } from "../policy/patterns.ts";
import { INSTALLED, type Test, Tree } from "./tree.ts";

/** For each folder that the search starts from. The time matters on a network's disk. */
const MAX_FOLDERS = 5000;
const MAX_SEARCH_MS = 2000;
/** Programs are installed in these, and would break without their own `*.pem` or `secrets.py`. */
const PROGRAMS_IN_HOME = [".*/*", "Library", "go/pkg", "{ana,mini}conda*", "{mini,mamba}forge*", "micromamba"];

export interface Denial extends FileDenial {
  /** It is a copy for the other projects, and only those are searched for it. */
  isSpread?: boolean;
}

export class Neighbours {
  private readonly root: string;
  private readonly home = followLinks(homedir());
  /** The folders that hold other projects. */
  private readonly starts: string[];
  private readonly indexes = new Map<string, Tree>();

  constructor(root: string) {
    this.root = root;
    const shared = ["/", ...listTemporaryFolders().map((path) => followLinks(path))];
    const parents = [root, findMainCheckout(root)].flatMap((project) => (holdsHome(project) ? [] : dirname(project)));
    this.starts = [...new Set([...parents.filter((parent) => !shared.includes(parent)), this.home])];
  }

  get trees(): Tree[] {
    return [...this.indexes.values()];
  }

  /** What a denial that holds anywhere means around the project. Outside it, little can be changed anyway. */
  spread(denial: FileDenial): Denial[] {
    const { isAnywhere, access, glob, except = [] } = denial;
    if (!isAnywhere || access !== "read") return [];
    const names = except.filter((one) => one.folder === denial.folder && /^\*\*\/[^/]+$/.test(one.glob));
    return this.starts.map((folder) => {
      // The rule doesn't mean a folder of that name which holds the project.
      const holder = listAncestors(this.root).findLast((one) => matchesPattern({ folder, glob }, one));
      const open = [
        ...names.map((one) => ({ folder, glob: one.glob })),
        ...Array.from(INSTALLED, (name) => ({ folder, glob: `**/${name}` })),
        ...this.listPrograms(folder),
        ...(holder === undefined ? [] : [{ folder: holder, glob: "" }]),
      ];
      return { ...denial, folder, except: [...except, ...open], isSpread: true };
    });
  }

  /** The paths that pass a test, the nearest first. Seatbelt takes patterns, so on macOS nothing is searched. */
  search(key: string, test: Test): string[] {
    if (process.platform !== "linux") return [];
    return this.starts.flatMap((start) => [...this.index(start).search(key, test)]);
  }

  private listPrograms(start: string): FilePattern[] {
    return isInside(start, this.home) ? PROGRAMS_IN_HOME.map((glob) => ({ folder: this.home, glob })) : [];
  }

  private index(start: string): Tree {
    const known = this.indexes.get(start);
    if (known) return known;
    const programs = this.listPrograms(start);
    const deadline = performance.now() + MAX_SEARCH_MS;
    const isSkipped = (folder: string): boolean =>
      [this.root, ...this.starts].includes(folder) ||
      basename(folder) === ".git" ||
      programs.some((one) => matchesPattern(one, join(folder, "-")));
    const isLate = (): boolean => !this.indexes.has(start) && performance.now() > deadline;
    const tree = new Tree(
      start,
      Infinity,
      MAX_FOLDERS,
      (folder) => folder !== start && (isSkipped(folder) || isLate()),
    );
    tree.giveUpRest(MAX_FOLDERS);
    this.indexes.set(start, tree);
    return tree;
  }
}
