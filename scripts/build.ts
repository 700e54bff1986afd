// Builds the package in the working directory, and lists what the build wrote. turbo restores a build over whatever
// `dist` holds, so only the list, which is cached with the build, tells its files from those of an earlier one.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import spawn from "cross-spawn";

rmSync("dist", { recursive: true, force: true });
const { status, error } = spawn.sync("tsup", { stdio: "inherit" });
if (error) throw error;
if (status !== 0) process.exit(1);

const files = readdirSync("dist", { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
  .map(({ parentPath, name }) => join(parentPath, name).replaceAll(sep, "/"));
writeFileSync("dist/files.json", JSON.stringify(files.sort()));
