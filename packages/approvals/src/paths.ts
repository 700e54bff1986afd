import { join } from "node:path";
import { CONFIG_DIR_NAME, getAgentDir } from "@earendil-works/pi-coding-agent";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { listAncestors } from "@pi-consort/kit/files/inside-folder";

export const userFilePath = (): string => join(getAgentDir(), "approvals.json");
export const projectFilePath = (folder: string): string => join(folder, CONFIG_DIR_NAME, "approvals.json");
export const trustFilePath = (): string => join(getAgentDir(), "approvals-trust.json");

/** Where a project's file counts, the outermost first. Whether git knows a folder must not decide if a denial holds. */
export const listRuleFolders = (cwd: string): string[] => [...listAncestors(followLinks(cwd)).slice(1).reverse(), cwd];
