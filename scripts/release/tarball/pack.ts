import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createSync, extractSync } from "tar";
import { output } from "../programs.ts";
import { makeLinksAbsolute } from "./readme-links.ts";
import type { Repository } from "./repository.ts";

/** Unpacks a tarball, and returns the folder that has its manifest. */
export function unpackTarball(tarball: string, destination: string): string {
  mkdirSync(destination, { recursive: true });
  extractSync({ file: tarball, cwd: destination });
  return join(destination, "package");
}

/** Rewrites the tarball and not the checkout, which tests may be reading. */
function addRepository(tarball: string, folder: string, repository: Repository): void {
  const scratch = mkdtempSync(join(tmpdir(), "pi-consort-pack-"));
  try {
    const modes = new Map<string, number | undefined>();
    extractSync({
      file: tarball,
      cwd: scratch,
      onEntry: ({ path, mode }) => void modes.set(path, mode),
    });
    const edit = (name: string, change: (text: string) => string): void => {
      const file = join(scratch, "package", name);
      writeFileSync(file, change(readFileSync(file, "utf8")));
    };
    // The registry keeps `gitHead`, so a later run can tag a version whose tag was lost.
    const fields = { repository: { type: "git", url: repository.url, directory: folder }, gitHead: repository.commit };
    edit("package.json", (text) => JSON.stringify({ ...(JSON.parse(text) as object), ...fields }, null, 2));
    edit("README.md", (text) => makeLinksAbsolute(text, folder, repository));
    createSync(
      {
        file: tarball,
        cwd: scratch,
        gzip: true,
        portable: true,
        // The date that npm gives to every file, so that the same files make the same tarball.
        mtime: new Date("1985-10-26T08:15:00Z"),
        // Windows and a strict umask lose the modes on disk.
        onWriteEntry: (entry) => void (entry.mode = modes.get(entry.path)),
      },
      [...modes.keys()],
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Packs a built package into an absolute folder, and returns the tarball's path. */
export function packTarball(folder: string, destination: string, repository: Repository | undefined): string {
  const printed = output("pnpm", ["pack", "--pack-destination", destination], folder);
  const tarball = printed.trim().split(/\r?\n/).at(-1) ?? "";
  if (repository) addRepository(tarball, folder, repository);
  return tarball;
}
