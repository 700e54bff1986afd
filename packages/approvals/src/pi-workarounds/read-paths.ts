// Where a path does not exist, Pi's read tool tries the spellings that macOS gives to a screenshot's name.
import { existsSync } from "node:fs";

const withCurlyQuotes = (path: string): string => path.replaceAll("'", "\u2019");

/** The file that the read tool opens for an absolute path. */
export function findReadPath(path: string): string {
  const decomposed = path.normalize("NFD");
  const withNarrowSpace = path.replace(/ (?=[AP]M\.)/gi, "\u202f");
  return (
    [path, withNarrowSpace, decomposed, withCurlyQuotes(path), withCurlyQuotes(decomposed)].find(existsSync) ?? path
  );
}
