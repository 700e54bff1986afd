import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** Linux gives up at these too. */
const MAX_LINKS = 40;
const MAX_CHARACTERS = 4096;

function readLink(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}

function findRealPath(path: string): string | undefined {
  try {
    // Many paths are missing, and an exception costs more than this check.
    return existsSync(path) ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * One name for a file however it is reached, even before it exists, and even through a link whose target is missing.
 * As for the system, `link/..` is the parent of the link's target.
 */
export function followLinks(path: string): string {
  let links = 0;
  function follow(given: string): string {
    const real = given.length > MAX_CHARACTERS ? given : findRealPath(given);
    // A root has a real path too: a Windows drive may stand for a folder or a share.
    if (real !== undefined || dirname(given) === given) return real ?? given;
    const folder = follow(dirname(given));
    const file = join(folder, basename(given));
    const target = readLink(file);
    if (target === undefined || ++links > MAX_LINKS) return file;
    return follow(isAbsolute(target) ? target : folder + sep + target);
  }
  return follow(path);
}
