import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_DIR_NAME, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";

export type Project = Pick<ExtensionContext, "cwd" | "isProjectTrusted">;

/** Stands for a project, where only the user's own file may count. */
export const USER_ONLY: Project = { cwd: "", isProjectTrusted: () => false };

/** The user's file, then the project's if the project is trusted. */
export function configPaths(fileName: string, project: Project): string[] {
  const paths = [join(getAgentDir(), fileName)];
  if (project.isProjectTrusted()) paths.push(join(project.cwd, CONFIG_DIR_NAME, fileName));
  return [...new Set(paths)];
}

/** Lets an entry file do without the loader, which is large, for a user who has no config. */
export function hasConfig(fileName: string, project: Project): boolean {
  return configPaths(fileName, project).some((path) => existsSync(path));
}
