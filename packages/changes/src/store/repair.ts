// After a power cut, the files that were written last can be empty or cut off. git would take them for whole objects,
// and not write those again.
import { closeSync, openSync, readdirSync, readSync, rmSync, statSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { isWhole } from "./objects.ts";

/** What was checked sooner than this after its writing may not have been on the disk yet. */
const UNFLUSHED_MS = 300_000;
const HASH_BYTES = 20;

/** The hash that stands so many bytes before a file's end. */
function readHash(path: string, fromEnd: number): string | undefined {
  const position = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) - fromEnd;
  if (position <= 0) return undefined;
  const [hash, file] = [Buffer.alloc(HASH_BYTES), openSync(path, "r")];
  readSync(file, hash, { position });
  closeSync(file);
  return hash.toString("hex");
}

function removeBrokenPacks(folder: string): number {
  let bytes = 0;
  for (const name of readdirSync(folder).filter((one) => /^pack-.*\.idx$/.test(one))) {
    const [index, pack] = [join(folder, name), join(folder, name.replace(/idx$/, "pack"))];
    // A pack ends with its hash, and its index with that and its own.
    const hash = readHash(pack, HASH_BYTES);
    if (hash === undefined || hash !== readHash(index, 2 * HASH_BYTES))
      for (const path of [index, pack]) rmSync(path, { force: true });
    else bytes += statSync(pack, { throwIfNoEntry: false })?.size ?? 0;
  }
  return bytes;
}

/** Gives how much of the disk the rest takes. */
export async function removeBrokenObjects(storeFolder: string): Promise<number> {
  const [objects, stamp] = [join(storeFolder, "objects"), join(storeFolder, "checked")];
  const since = (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0) - UNFLUSHED_MS;
  let bytes = removeBrokenPacks(join(objects, "pack"));
  for (const folder of readdirSync(objects).flatMap((name) => (name.length === 2 ? join(objects, name) : []))) {
    // Another session may be pruning.
    for (const name of await readdir(folder).catch(() => [])) {
      const path = join(folder, name);
      const stats = name.startsWith("tmp") ? undefined : statSync(path, { throwIfNoEntry: false });
      if (stats && stats.mtimeMs > since && !isWhole(path)) rmSync(path, { force: true });
      else if (stats) bytes += Math.max(stats.size, stats.blocks * 512);
    }
  }
  writeFileSync(stamp, "");
  return bytes;
}
