import { realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { expandPath } from "@pi-consort/kit/files/path-spelling";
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
  const realPath = await realpath(resolve(cwd, expandPath(path.replace(/^@/, "")))).catch(() => {
    throw new Error(`There is no file ${name}.`);
  });
  if (!isInside(await realpath(cwd), realPath)) {
    throw new Error(`${name} is outside the workspace. Copy it into the workspace first.`);
  }
  const file = await stat(realPath);
  if (!file.isFile()) throw new Error(`${name} is not a file.`);
  return { realPath, name, size: file.size };
}
