// Paths as they are written in sandbox.json.
import { resolve } from "node:path";
import type { FileDenial, FilePattern } from "@pi-consort/contracts";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { relativeInside } from "@pi-consort/kit/files/inside-folder";
import { expandPath, foldCase, foldPath, ignoresCase } from "@pi-consort/kit/files/path-spelling";
import picomatch from "picomatch";

const WILDCARD = /[*?[{]/;
/** Each one more multiplies the time that a pattern can take on a long name. */
const MAX_STARS_IN_NAME = 4;
const GLOB_OPTIONS = { dot: true, noext: true, nonegate: true, windows: false };
const compiled = new Map<string, RegExp>();

const trimEnd = (written: string): string => written.replace(/(?<=.)(\/\*\*|\/)+$/, "");

export function findPathProblem(written: string, allows: boolean): string | undefined {
  if (/^(~[^/]|\$|!)/.test(written))
    return 'variables, "~name" and "!" are not understood. Start with "~/", "/" or "./".';
  if (allows && /[*?]/.test(trimEnd(written).replace(/\/\*$/, "")))
    return "expected a file or a folder, with no wildcard.";
  if (written.split("/").some((name) => name.split(/\*+/).length > MAX_STARS_IN_NAME + 1))
    return `one name may have up to ${MAX_STARS_IN_NAME} stars.`;
  return undefined;
}

/** The real path of an entry that allows. */
export const toPath = (written: string, folder: string): string =>
  followLinks(resolve(folder, expandPath(trimEnd(written).replace(/(?<=.)\/\*$/, ""))));

/** An entry that denies. A bare name counts at any depth. */
export function toPattern(written: string, folder: string): FilePattern {
  const names = trimEnd(written).split("/");
  if (names.length === 1 && !/^(~|\.\.?)$/.test(names.join()) && !written.endsWith("/**"))
    return { folder, glob: `**/${names.join()}` };
  const first = names.findIndex((name) => WILDCARD.test(name));
  const fixed = first < 0 ? names : names.slice(0, first);
  const start = fixed.join("/") || (written.startsWith("/") ? "/" : ".");
  return { folder: followLinks(resolve(folder, expandPath(start))), glob: names.slice(fixed.length).join("/") };
}

function compile(glob: string): RegExp {
  // Brackets are common in the names of routes.
  const regExp =
    compiled.get(glob) ??
    picomatch.makeRe(`${glob.replace(/(\/\*\*)+$/, "").replace(/[()|]/g, "\\$&")}/**`, GLOB_OPTIONS);
  compiled.set(glob, regExp);
  return regExp;
}

/** Whether the path, or a folder that holds it, matches. */
export function matchesPattern({ folder, glob }: FilePattern, path: string): boolean {
  const inside = relativeInside(foldPath(folder), foldPath(path));
  if (inside === undefined || glob === "" || glob === "**") return inside !== undefined;
  const regExp = compile(ignoresCase(path) ? foldCase(glob) : glob);
  return inside !== "" && regExp.test(`${inside.replace(/[\n\r\u2028\u2029]/g, " ")}/-`);
}

export const isDenied = (denial: FileDenial, path: string): boolean =>
  matchesPattern(denial, path) && !denial.except?.some((exception) => matchesPattern(exception, path));
