import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** Linux gives up here too. */
const MOST_LINKS = 40;

function readLink(path: string): string | undefined {
  try {
    return readlinkSync(path);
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
    try {
      return realpathSync.native(given);
    } catch (error) {
      if (dirname(given) === given || (error as NodeJS.ErrnoException).code === "ENAMETOOLONG") return given;
      const folder = follow(dirname(given));
      const file = join(folder, basename(given));
      const target = readLink(file);
      if (target === undefined || ++links > MOST_LINKS) return file;
      return follow(isAbsolute(target) ? target : folder + sep + target);
    }
  }
  return follow(path);
}
