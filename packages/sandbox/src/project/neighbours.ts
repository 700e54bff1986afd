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
import { look } from "./disk.ts";
import { INSTALLED, type Test, Tree } from "./tree.ts";

/** For each folder that the search starts from. The time matters on a network's disk. */
const MAX_FOLDERS = 5000;
const MAX_SEARCH_MS = 2000;
/** Programs are installed in these, and would break without their own `*.pem` or `secrets.py`. */
const PROGRAMS_IN_HOME = [".*/*", "Library", "go/pkg", "{ana,mini}conda*", "{mini,mamba}forge*", "micromamba"];
/** A link to one of these leads to no project. */
const SYSTEM = /^\/(proc|sys|dev|etc|usr|nix)(\/|$)/;
const MAX_LINKED = 100;

export interface Denial extends FileDenial {
  /** It is a copy for the other projects, and only those are searched for it. */
  isSpread?: boolean;
}

export class Neighbours {
  private readonly root: string;
  private readonly home = followLinks(homedir());
  /** The folders that hold other projects. */
  private readonly starts: string[];
  private readonly shared = ["/", ...listTemporaryFolders().map((path) => followLinks(path))];
  private readonly indexes = new Map<string, Tree>();
  /** The top of each start, where a link may stand for a project or for a folder of projects. */
  private readonly tops = new Map<string, Tree>();
  private readonly linked = new Map<string, { folders: string[]; version: number | undefined }>();

  constructor(root: string) {
    this.root = root;
    const parents = [root, findMainCheckout(root)].flatMap((project) => (holdsHome(project) ? [] : dirname(project)));
    this.starts = [...new Set([...parents.filter((parent) => !this.shared.includes(parent)), this.home])];
  }

  get trees(): Tree[] {
    return [...this.tops.values(), ...this.indexes.values()];
  }

  /** What a denial that holds anywhere means around the project. Outside it, little can be changed anyway. */
  spread(denial: FileDenial): Denial[] {
    const { isAnywhere, access, glob, except = [] } = denial;
    if (!isAnywhere || access !== "read") return [];
    const names = except.filter((one) => one.folder === denial.folder && /^\*\*\/[^/]+$/.test(one.glob));
    const folders = new Set(this.starts.flatMap((start) => [start, ...this.listLinked(start)]));
    return Array.from(folders, (folder) => {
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

  private isProgram(folder: string): boolean {
    return PROGRAMS_IN_HOME.some((glob) => matchesPattern({ folder: this.home, glob }, join(folder, "-")));
  }

  /** The real paths of the projects that belong to a start, and that a walk from it would miss. */
  private listLinked(start: string): string[] {
    const known = this.linked.get(start);
    if (known && known.version === this.tops.get(start)?.version) return known.folders;
    const folders = this.findLinked(start);
    this.linked.set(start, { folders, version: this.tops.get(start)?.version });
    return folders;
  }

  private findLinked(start: string): string[] {
    const isHome = start === this.home;
    const top =
      this.tops.get(start) ??
      new Tree(start, isHome ? 1 : 0, MAX_FOLDERS, (one) => one !== start && this.isProgram(one));
    this.tops.set(start, top);
    const listLinks = (): string[] => [...top.search("links", (_path, name, isLink) => isLink && !INSTALLED.has(name))];
    const isMissed = (real: string): boolean =>
      !SYSTEM.test(real) &&
      !this.shared.includes(real) &&
      !holdsHome(real) &&
      !isInside(this.root, real) &&
      (this.isProgram(real) || !this.starts.some((one) => isInside(one, real))) &&
      look(real)?.isDirectory() === true;
    const follow = (links: string[]): string[] =>
      links
        .flatMap((link) => (dirname(link) !== start || !isHome || !this.isProgram(link) ? followLinks(link) : []))
        .filter(isMissed);
    if (!isHome) return follow(listLinks()).slice(0, MAX_LINKED);
    // `~/code` may be a link to another disk, and hold links itself.
    const first = follow(listLinks().filter((link) => dirname(link) === start)).slice(0, MAX_LINKED);
    for (const folder of first) top.include(folder, 0);
    // It is hidden, but the user's own work.
    const dotfiles = [followLinks(join(start, ".dotfiles"))].filter(isMissed);
    return [...new Set([...dotfiles, ...first, ...follow(listLinks())])].slice(0, MAX_LINKED);
  }

  private index(start: string): Tree {
    const known = this.indexes.get(start);
    const linked = this.listLinked(start);
    if (known) {
      for (const folder of linked) known.include(folder);
      return known;
    }
    const programs = this.listPrograms(start);
    const deadline = performance.now() + MAX_SEARCH_MS;
    const isSkipped = (folder: string): boolean =>
      [this.root, ...this.starts].includes(folder) ||
      basename(folder) === ".git" ||
      (programs.some((one) => matchesPattern(one, join(folder, "-"))) &&
        !this.linked.get(start)?.folders.some((one) => isInside(one, folder)));
    const isLate = (): boolean => !this.indexes.has(start) && performance.now() > deadline;
    const tree = new Tree(
      [start, ...linked],
      Infinity,
      MAX_FOLDERS,
      (folder) => folder !== start && (isSkipped(folder) || isLate()),
    );
    tree.giveUpRest(MAX_FOLDERS);
    this.indexes.set(start, tree);
    return tree;
  }
}
