// Pi's grep and find tools give their results as text alone, with each path relative to the folder that was searched.

/** No path is longer. */
const MAX_PATH_CHARACTERS = 4096;

/** The paths that a line of a result may be about. A file's name can itself look like `:12: `. */
export function findPathsInLine(toolName: "grep" | "find", line: string): string[] {
  if (toolName === "find") return line === "" || (line.startsWith("[") && line.endsWith("]")) ? [] : [line];
  const start = line.slice(0, MAX_PATH_CHARACTERS);
  return Array.from(start.matchAll(/(?=:\d+: |-\d+- )/g), ({ index }) => line.slice(0, index));
}

export const NOTHING_FOUND = { grep: "No matches found", find: "No files found matching pattern" };
