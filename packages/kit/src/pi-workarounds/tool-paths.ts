// Hooks get a path as the model wrote it. Pi's tools resolve it later, with a function that Pi does not export
// and whose rules changed in 1.11.
import { existsSync, lstatSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { VERSION } from "@earendil-works/pi-coding-agent";
import { isOlderPi } from "../extension/pi-version.ts";
import { expandPath } from "../files/path-spelling.ts";

const withPlainSpaces = (path: string): string => path.replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, " ");

/** The path, and then the ways in which macOS spells the name of a screenshot. */
function listVariants(path: string): string[] {
  const decomposed = path.normalize("NFD");
  const withCurlyQuotes = [path, decomposed].map((one) => one.replaceAll("'", "\u2019"));
  return [path, path.replace(/ (?=[AP]M\.)/gi, "\u202f"), decomposed, ...withCurlyQuotes];
}

/** The absolute paths of the spellings. There are none for a malformed URL, which Pi refuses. */
function place(given: string, cwd: string, spell = (path: string): string[] => [path]): string[] {
  try {
    return spell(given.startsWith("file://") ? fileURLToPath(given) : given).map((one) =>
      resolve(cwd, expandPath(one)),
    );
  } catch {
    return [];
  }
}

/** What Pi tries from 1.11 on, in order. Only the given part varies. */
const listNewCandidates = (given: string, cwd: string): string[] =>
  place(given, cwd, (path) => [path, withPlainSpaces(path)].flatMap(listVariants));

/** What Pi tries up to 1.10, in order. The working folder varies too. */
const listOldCandidates = (given: string, cwd: string): string[] =>
  place(withPlainSpaces(given).replace(/^@/, ""), cwd).flatMap(listVariants);

/** Pi stops at a broken link, and at anything else that is not plainly absent. */
function isEntry(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ENOENT";
  }
}

/** The absolute path that one of Pi's tools opens, or undefined if it refuses the path. */
export function resolveToolPath(toolName: string, given: string, cwd: string, version = VERSION): string | undefined {
  const isOld = isOlderPi(version, "1.11.0");
  const candidates = [...new Set((isOld ? listOldCandidates : listNewCandidates)(given, cwd))];
  const searches = candidates.length > 1 && (isOld ? toolName === "read" : toolName !== "write");
  return (searches ? candidates.find(isOld ? existsSync : isEntry) : undefined) ?? candidates[0];
}

/**
 * That path, and then every other that a supported Pi could open. Whatever protects a file covers them all, since the
 * next Pi may change its rules again. Empty if this Pi refuses the path.
 */
export function listToolPaths(toolName: string, given: string, cwd: string, version = VERSION): string[] {
  const opened = resolveToolPath(toolName, given, cwd, version);
  if (opened === undefined) return [];
  // Any tool may take the first candidate, and none takes a later one that does not exist.
  const others = [listNewCandidates, listOldCandidates].flatMap((list) =>
    [...new Set(list(given, cwd))].filter((path, index) => index === 0 || isEntry(path)),
  );
  return [...new Set([opened, ...others])];
}
