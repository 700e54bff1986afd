// The files that the denials' patterns match. A mount needs a path, and knows no wildcards.
import { dirname, join } from "node:path";
import type { FileDenial, FilePattern } from "@pi-consort/contracts";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { isInside, listAncestors } from "@pi-consort/kit/files/inside-folder";
import { ignoresCase } from "@pi-consort/kit/files/path-spelling";
import { holdsHome } from "@pi-consort/kit/files/project-root";
import { isDenied, matchesPattern } from "../policy/patterns.ts";
import { look, readLink } from "./disk.ts";
import { checkGuard } from "./inspection.ts";
import { type Denial, Neighbours } from "./neighbours.ts";
import type { Risk } from "./set-aside.ts";
import { type Test, Tree } from "./tree.ts";

/** How deep a pattern is followed from the home folder, or from another above the project. */
export const DEPTH_FROM_ABOVE = 2;
const MAX_FOLDERS_OUTSIDE = 5000;
/** Bubblewrap takes 9,000 arguments, and up to seven for each path. */
const MAX_PATHS = 1200;
/** With more matches than this, a folder that holds nothing else is closed as a whole. */
const MANY = 200;
/** Of one pattern in the user's other projects. Each mount slows every command a little. */
const MAX_NEIGHBOURING = 300;

const hasWildcards = ({ glob }: FilePattern): boolean => glob !== "" && glob !== "**";
const isDeep = (glob: string): boolean => /\*\*./.test(glob);

/** Text that the name of each topmost match has. It spares most names the slower test. */
function findLiteral({ folder, glob }: FilePattern): string {
  if (ignoresCase(folder) || /[{[\\]/.test(glob)) return "";
  const last = glob.split("/").findLast((name) => name !== "**") ?? "";
  return last.split(/[*? ]/).sort((a, b) => b.length - a.length)[0] ?? "";
}

/** The key and the test that find a pattern's topmost matches. */
function toSearch(pattern: FilePattern): [string, Test] {
  const literal = findLiteral(pattern);
  return [
    `${pattern.folder}\0${pattern.glob}`,
    (path, name) => name.includes(literal) && matchesPattern(pattern, path) && !matchesPattern(pattern, dirname(path)),
  ];
}

export class Matches {
  private readonly root: string;
  private readonly project: Tree;
  private readonly isIndexedFully: boolean;
  private readonly neighbours: Neighbours;
  /** For the patterns that start where the project's index does not reach. */
  private readonly others = new Map<string, Tree>();
  private readonly results = new Map<string, { key: string; value: unknown }>();

  constructor(root: string, project: Tree) {
    this.root = root;
    this.project = project;
    this.isIndexedFully = !holdsHome(root);
    this.neighbours = new Neighbours(root);
  }

  /** What the denials close beside their matches: other projects, the targets of links, and folders full of matches. */
  widen(denials: readonly FileDenial[]): FileDenial[] {
    return this.remember("widen", denials, () =>
      denials.flatMap((denial) => {
        const spread = this.neighbours.spread(denial);
        const paths = [denial, ...spread].flatMap((one) => this.listDenied(one));
        const targets = paths.flatMap((path) => (readLink(path) === undefined ? [] : followLinks(path)));
        const groups = paths.length > MANY ? Map.groupBy(paths, (path) => dirname(path)) : [];
        const full = [...groups].flatMap(([folder, { length }]) =>
          length > 1 && length === this.project.listNames(folder).length ? folder : [],
        );
        return [...spread, ...[...targets, ...full].map((folder) => ({ ...denial, folder, glob: "" }))];
      }),
    );
  }

  /** The paths to mount. Throws if the denials can't be enforced. */
  listAll(denials: readonly FileDenial[]): string[] {
    return this.remember("all", denials, () => this.findAll(denials));
  }

  /** Notes what is denied for writing now. Gives the way to find what has appeared or changed since. */
  guard(denials: readonly FileDenial[]): () => Risk[] {
    const writing = denials.filter(({ access }) => access === "write");
    const listPresent = (): Set<string> =>
      this.remember("present", writing, () => new Set(writing.flatMap((denial) => this.listDenied(denial))));
    const before = listPresent();
    const fixed = writing.flatMap((denial) => (hasWildcards(denial) ? [] : denial.folder));
    const links = this.remember("links", writing, () => {
      // A denial has the real path, and the user may have written that of a link to it.
      const all = writing.length > 0 ? [...this.project.search("links", (_path, _name, isLink) => isLink)] : [];
      return [...all.filter((path) => fixed.includes(followLinks(path))), ...before].flatMap((path) => {
        const link = readLink(path);
        return link === undefined ? [] : { path, link, real: followLinks(path) };
      });
    });
    const guards = [...links, ...fixed.flatMap((path) => (look(path) ? [] : { path, real: path }))];
    return () => [
      ...[...listPresent()].flatMap((path) => (before.has(path) ? [] : { path })),
      ...guards.flatMap(checkGuard),
    ];
  }

  refresh(): void {
    for (const tree of this.trees) tree.refresh();
  }

  close(): void {
    for (const tree of this.trees) tree.close();
  }

  private get trees(): Tree[] {
    return [...this.others.values(), ...this.neighbours.trees];
  }

  /** Until the denials or the files change. */
  private remember<Value>(name: string, denials: readonly FileDenial[], find: () => Value): Value {
    const key = JSON.stringify([denials, [this.project, ...this.trees].map(({ version }) => version)]);
    if (this.results.get(name)?.key !== key) this.results.set(name, { key, value: find() });
    return this.results.get(name)?.value as Value;
  }

  /** The topmost paths that exist and match. */
  private list(pattern: FilePattern): string[] {
    if (!hasWildcards(pattern)) return [];
    const found = [this.project, this.findOther(pattern)].flatMap((tree) => [
      ...(tree?.search(...toSearch(pattern)) ?? []),
    ]);
    // The whole project may be in a match that is deeper than the search from above goes.
    const above = listAncestors(this.root).findLast((folder) => matchesPattern(pattern, folder));
    return [...new Set(above ? [above, ...found] : found)];
  }

  private listDenied(denial: Denial): string[] {
    const own = denial.isSpread ? [] : this.list(denial).filter((path) => !denial.except || isDenied(denial, path));
    return [...own, ...this.listNeighbouring(denial)];
  }

  private listNeighbouring(denial: Denial): string[] {
    if (denial.access !== "read" || !hasWildcards(denial) || !(denial.isSpread || this.isFromAbove(denial))) return [];
    // Something in a home folder changes all the time, so each name is tested only once.
    const [, matches] = toSearch(denial);
    const test: Test = (path, name, isLink) => matches(path, name, isLink) && isDenied(denial, path);
    return this.neighbours.search(JSON.stringify(denial), test).slice(0, MAX_NEIGHBOURING);
  }

  private findAll(denials: readonly Denial[]): string[] {
    const needed = new Set<string>();
    const wholes = new Set(denials.flatMap(({ rule, folder, glob }) => (glob === "" ? `${rule}\0${folder}` : [])));
    const inReach = denials.flatMap((denial) => {
      if (denial.isSpread) return [];
      const { folder, rule, except = [] } = denial;
      if (hasWildcards(denial) && this.findOther(denial)?.isComplete === false && !this.isFromAbove(denial))
        throw new Error(
          `The rule ${rule} needs a search of over ${MAX_FOLDERS_OUTSIDE} folders in ${folder}. Deny a whole folder, or start the pattern further down.`,
        );
      const own = this.list(denial).filter((path) => !wholes.has(`${rule}\0${dirname(path)}`));
      const paths = [...own, ...except.flatMap((exception) => this.list(exception))];
      for (const path of [folder, ...paths]) for (let one = path; !needed.has(one); one = dirname(one)) needed.add(one);
      if (needed.size > MAX_PATHS && process.platform === "linux")
        throw new Error(
          `With the rule ${rule}, the denied files and their folders are more than the ${MAX_PATHS} that the sandbox can close. Deny whole folders instead.`,
        );
      return paths;
    });
    // What other projects have is no reason to refuse a command.
    const neighbouring = new Set(denials.flatMap((denial) => this.listNeighbouring(denial)));
    return [...inReach, ...[...neighbouring].slice(0, Math.max(0, MAX_PATHS - needed.size))];
  }

  private isFromAbove({ folder, glob }: FilePattern): boolean {
    return isDeep(glob) && (holdsHome(folder) || isInside(folder, this.root));
  }

  private findOther(pattern: FilePattern): Tree | undefined {
    const { folder, glob } = pattern;
    if (this.project.has(folder) && this.isIndexedFully) return undefined;
    const key = join(folder, glob);
    const findDepth = (): number =>
      !isDeep(glob)
        ? glob.replace("/**", "").split("/").length - 1
        : this.isFromAbove(pattern)
          ? DEPTH_FROM_ABOVE
          : Infinity;
    const tree = this.others.get(key) ?? new Tree(folder, findDepth(), MAX_FOLDERS_OUTSIDE);
    this.others.set(key, tree);
    return tree;
  }
}
