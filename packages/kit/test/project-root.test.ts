import { execFileSync } from "node:child_process";
import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { stubHome, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { findProjectRoot } from "../src/files/project-root.ts";

it.each([
  ["a repository's top", "project", "project"],
  ["a subfolder", "project/apps/web", "project"],
  ["a link to a subfolder", "link", "project"],
  ["a folder that the repository ignores", "project/scratch/try", "project/scratch/try"],
  ["a repository inside another", "project/vendor/lib/src", "project/vendor/lib"],
  ["a folder in a repository of dotfiles", "home/notes", "home/notes"],
  ["a folder in no repository", "plain/sub", "plain/sub"],
])("the project's root, from %s", (_name, cwd, root) => {
  const sandbox = useSandbox();
  const at = (path) => join(realpathSync.native(sandbox.root), path);
  stubHome(at("home"));
  for (const folder of ["project/apps/web", "project/scratch/try", "project/vendor/lib/src", "home/notes", "plain/sub"])
    sandbox.write(`${folder}/a.txt`, "");
  sandbox.write("project/.gitignore", "scratch/\n");
  for (const folder of ["project", "project/vendor/lib", "home"]) execFileSync("git", ["init", "-q", at(folder)]);
  symlinkSync(at("project/apps/web"), at("link"), "junction");
  expect(findProjectRoot(at(cwd))).toBe(at(root));
});
