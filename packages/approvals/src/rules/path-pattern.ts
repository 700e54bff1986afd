// What stands in `Read(…)` and `Edit(…)`: a pattern as in .gitignore, with a start that says where it counts from.
import { homedir } from "node:os";
import { relative, resolve, sep } from "node:path";
import { followLinks } from "@pi-consort/kit/follow-links";
import picomatch from "picomatch";

export interface FilePath {
  /** Absolute, by way of any links. */
  given: string;
  real: string;
}

/** Each one more multiplies the time that a pattern can take on a long name. */
const MOST_STARS_IN_NAME = 4;
const IGNORES_CASE = process.platform !== "linux";

/** The way from a folder to a file, with `/`. Undefined if the file is not in the folder. */
export function findWayInside(folder: string, path: string): string | undefined {
  const start = folder.endsWith(sep) ? folder : folder + sep;
  if (path === folder) return "";
  return path.startsWith(start) ? path.slice(start.length).replaceAll(sep, "/") : undefined;
}

export class PathPattern {
  /** Where it starts: the project, the home folder or the root. */
  private readonly base: string;
  private readonly isInProject: boolean;
  /** The folders, or the file, that it names before its first wildcard. */
  private readonly fixed: string;
  private readonly glob: string;
  private compiled: RegExp | undefined;

  static findProblem(specifier: string): string | undefined {
    if (specifier.startsWith("!")) return 'a rule can\'t make an exception with "!". Use a narrower pattern.';
    if (/^(~[^/]|\$)/.test(specifier)) return 'variables and "~name" are not expanded. Start with "~/" or "//".';
    if (specifier.split("/").some((name) => name.split(/\*+/).length > MOST_STARS_IN_NAME + 1))
      return `one name may have up to ${MOST_STARS_IN_NAME} stars.`;
    return undefined;
  }

  constructor(specifier: string, cwd: string) {
    const [, start = "", rest = ""] = /^(\/\/|~(?:\/|$)|\.?\/)?([^]*)$/.exec(specifier) ?? [];
    const names = rest.split("/").filter(Boolean);
    const isAtAnyDepth = start === "" && names.length === 1 && !/^\.\.?$/.test(names[0] ?? "");
    const firstGlob = isAtAnyDepth ? 0 : names.findIndex((name) => /[*?[{\\]/.test(name));
    const fixedNames = firstGlob < 0 ? names : names.slice(0, firstGlob);
    this.isInProject = start !== "//" && !start.startsWith("~");
    this.base = this.isInProject ? cwd : start === "//" ? resolve("/") : homedir();
    this.fixed = fixedNames.join("/");
    this.glob = [...(isAtAnyDepth ? ["**"] : []), ...names.slice(fixedNames.length)].join("/");
  }

  /** For a rule that forbids: the file may be reached by any name. The test holds for the links as they are now. */
  coverAnyName(): (file: FilePath) => boolean {
    const folder = resolve(this.base, this.fixed);
    const folders = [...new Set([folder, followLinks(folder)])];
    // `.env` also means one that is outside the project, but not a folder of that name which holds the project.
    const isAnywhere = this.isInProject && this.fixed === "" && this.glob.startsWith("**/");
    const findWay = (from: string, path: string): string | undefined =>
      findWayInside(from, path) ??
      (isAnywhere
        ? relative(from, path)
            .replaceAll(sep, "/")
            .replace(/^(\.\.(\/|$))+/, "")
        : undefined);
    const covers = (path: string): boolean => folders.some((from) => this.matches(findWay(from, path)));
    return ({ given, real }) => covers(real) || (given !== real && covers(given));
  }

  /** For a rule that allows: only where the file really is counts, so a link can't lead out of the project. */
  coversRealFile({ real }: FilePath): boolean {
    const { base, fixed, isInProject } = this;
    const folder = isInProject ? resolve(followLinks(base), fixed) : followLinks(resolve(base, fixed));
    return this.matches(findWayInside(folder, real));
  }

  private matches(way: string | undefined): boolean {
    if (way === undefined || this.glob === "" || this.glob === "**") return way !== undefined;
    // A pattern that matches a folder matches all that is in it. Brackets are common in the names of routes.
    const glob = `${this.glob.replace(/(\/\*\*)+$/, "").replace(/[()|]/g, "\\$&")}/**`;
    this.compiled ??= picomatch.makeRe(glob, {
      dot: true,
      noext: true,
      nonegate: true,
      nocase: IGNORES_CASE,
      windows: false,
    });
    return way !== "" && this.compiled.test(`${way.replace(/[\n\r\u2028\u2029]/g, " ")}/-`);
  }
}
