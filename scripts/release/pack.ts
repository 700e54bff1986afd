// Run by scripts/pack, after the build. Writes the tarballs into the given folder, and prints their paths.
import { resolve } from "node:path";
import { PUBLISHED } from "./packages.ts";
import { runScript } from "./programs.ts";
import { packTarball } from "./tarball/pack.ts";
import { findRepository } from "./tarball/repository.ts";

await runScript(() => {
  const repository = findRepository();
  for (const { folder } of PUBLISHED) console.log(packTarball(folder, resolve(process.argv[2] ?? "."), repository));
  return [];
});
