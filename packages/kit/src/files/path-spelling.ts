// The ways in which Windows and macOS let one file be spelled.
import { homedir } from "node:os";
import { join } from "node:path";

export const isWindows = (): boolean => process.platform === "win32";

/** True on the usual disks of Windows and macOS, and on a Windows drive as WSL mounts it. */
export const ignoresCase = (path: string): boolean => process.platform !== "linux" || /^\/mnt\/[a-z](\/|$)/.test(path);

/** By way of capitals, which also join letters such as `ſ` and `s`. A Greek sigma has another form at a word's end. */
export const foldCase = (text: string): string => text.toUpperCase().toLowerCase().replaceAll("ς", "σ").normalize();

function foldWindowsPath(path: string): string {
  return path
    .replace(/^\\\\[?.]\\unc\\/, "\\\\")
    // `\\?\C:\a` and `\\localhost\C$\a` are both `C:\a`.
    .replace(/^\\\\(?:[?.]\\([a-z]):|[^\\]+\\([a-z])\$)(?:\\|$)/, "$1$2:\\")
    // So are `C:\a::$DATA` and, for most programs, `C:\a.`.
    .replace(/(?<=\\[^\\:]*):[^\\]*/g, "")
    .replace(/(?<=[^\\. ])[. ]+(?=\\|$)/g, "");
}

/**
 * The same text for the spellings of an absolute path that may name one file. It is only for comparing, and two
 * different files can share it, so it is a reason to refuse and never one to allow. It follows no links.
 */
export function foldPath(path: string): string {
  if (!ignoresCase(path)) return path;
  const folded = foldCase(path);
  // macOS has the user's files under this folder too, by no link.
  return isWindows() ? foldWindowsPath(folded) : folded.replace(/^\/system\/volumes\/data(?=\/)/, "");
}

/** Reads `~/a` as Pi does, and on Windows also `~\a`, `/c/a`, `/mnt/c/a` and `/cygdrive/c/a`. */
export function expandPath(path: string): string {
  if ((isWindows() ? /^~($|[\\/])/ : /^~($|\/)/).test(path)) return join(homedir(), path.slice(2));
  const [, drive, rest = ""] = (isWindows() && /^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/([^\\]*))?$/i.exec(path)) || [];
  return drive ? `${drive.toUpperCase()}:\\${rest.replaceAll("/", "\\")}` : path;
}
