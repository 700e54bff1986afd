import { join } from "node:path";
import { CONFIG_DIR_NAME, getAgentDir } from "@earendil-works/pi-coding-agent";

export const userFilePath = (): string => join(getAgentDir(), "approvals.json");
export const projectFilePath = (cwd: string): string => join(cwd, CONFIG_DIR_NAME, "approvals.json");
export const trustFilePath = (): string => join(getAgentDir(), "approvals-trust.json");
