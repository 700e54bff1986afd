// Rules write every path with `/`. On Windows, they also take a path as that system writes it.
import { isWindows } from "@pi-consort/kit/files/path-spelling";

/** An absolute path as a rule has it: `//etc/hosts`, `//c/Users` for a drive, and `///server/share`. */
export function toRulePath(path: string): string {
  if (!isWindows()) return `/${path}`;
  return `/${path.replaceAll("\\", "/").replace(/^([a-z]):/i, (_all, drive: string) => `/${drive.toLowerCase()}`)}`;
}

/** Turns `secrets\*`, `~\.ssh`, `C:\a` and `\\server\share` into the usual form. */
export function fromWindowsSpelling(specifier: string): string {
  if (!isWindows()) return specifier;
  // Of the characters that need an escape, a name on Windows can only have brackets.
  const separators = /\\[\]}]/.test(specifier) ? /\\(?![[\]{}])/g : /\\/g;
  return specifier
    .replace(/^\\\\/, "///")
    .replace(separators, "/")
    .replace(/^\/{0,2}([a-z]):(?=\/|$)/i, "//$1");
}

/** Splits off the drive or the share from what follows a rule's `//`. Undefined if it names none. */
export function splitWindowsRoot(path: string): { root: string; rest: string } | undefined {
  const [whole, drive, server, share] = (isWindows() && /^(?:([a-z])|\/([^/]+)\/([^/]+))(?:\/|$)/i.exec(path)) || [];
  if (whole === undefined) return undefined;
  return { root: drive ? `${drive}:\\` : `\\\\${server}\\${share}\\`, rest: path.slice(whole.length) };
}
