import { existsSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { listToolPaths } from "@pi-consort/kit/pi-workarounds/tool-paths";
import { quoted, shortLine } from "@pi-consort/session-model/text";

export interface WorkspaceFile {
  /** With links followed. */
  realPath: string;
  /** The path as it was given, quoted for a message. */
  name: string;
  size: number;
}

/** Finds a file that may be sent to xAI. Throws unless it is a regular file inside the workspace. */
export async function findWorkspaceFile(cwd: string, path: string): Promise<WorkspaceFile> {
  const name = quoted(shortLine(path, 200));
  // The file that Pi's read opens comes first. A model may also copy the `@` with which the user named a file.
  const found = listToolPaths("read", path, cwd).find(existsSync);
  if (found === undefined) throw new Error(`There is no file ${name}.`);
  const realPath = await realpath(found);
  if (!isInside(await realpath(cwd), realPath)) {
    throw new Error(`${name} is outside the workspace. Copy it into the workspace first.`);
  }
  const file = await stat(realPath);
  if (!file.isFile()) throw new Error(`${name} is not a file.`);
  return { realPath, name, size: file.size };
}
