// Builds the package in the working directory, and lists what the build wrote. turbo restores a build over whatever
// `dist` holds, so only the list, which is cached with the build, tells its files from those of an earlier one.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { execaSync } from "execa";

rmSync("dist", { recursive: true, force: true });
execaSync("tsup", { stdio: "inherit" });

const files = readdirSync("dist", { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
  .map(({ parentPath, name }) => join(parentPath, name).replaceAll(sep, "/"));
writeFileSync("dist/files.json", JSON.stringify(files.sort()));
