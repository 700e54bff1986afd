// Keeps the stores within their age and their size.
import { linkSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LIMITS } from "../limits.ts";
import type { Store } from "./store.ts";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** Pruning starts here, so that there is room to go on recording. */
const isNearlyFull = (bytes: number): boolean => bytes > LIMITS.storeBytes * 0.75;
const ageOf = (path: string): number => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);

function describeStore(folder: string): { folder: string; age: number; bytes: number } {
  try {
    return { folder, age: ageOf(join(folder, "size")), bytes: Number(readFileSync(join(folder, "size"), "utf8")) || 0 };
  } catch {
    return { folder, age: ageOf(folder), bytes: 0 };
  }
}

/** The one that has been unused longest goes first. */
async function removeOtherStores(store: Store): Promise<void> {
  const parent = dirname(store.folder);
  const others = readdirSync(parent)
    .map((name) => describeStore(join(parent, name)))
    .filter(({ folder }) => folder !== store.folder);
  let total = others.reduce((sum, { bytes }) => sum + bytes, store.bytes);
  for (const { folder, age, bytes } of others.sort((a, b) => b.age - a.age)) {
    if (age < (isNearlyFull(total) ? HOUR_MS : LIMITS.storeDays * DAY_MS)) break;
    await rm(folder, { recursive: true, force: true });
    total -= bytes;
  }
}

/** A session's index holds what the files were before its next call, which no record has yet. */
async function listIndexTrees(store: Store): Promise<string[]> {
  const trees: string[] = [];
  const copy = join(store.folder, `pruning-${process.pid}`);
  for (const name of readdirSync(store.folder).filter((one) => one.startsWith("index"))) {
    const path = join(store.folder, name);
    if (ageOf(path) > (name.endsWith(".lock") ? 1 : LIMITS.storeDays) * DAY_MS) rmSync(path, { force: true });
    else if (!name.endsWith(".lock")) {
      rmSync(copy, { force: true });
      linkSync(path, copy);
      trees.push((await store.git(["write-tree"], { env: { GIT_INDEX_FILE: copy } })).toString().trim());
    }
  }
  rmSync(copy, { force: true });
  return trees;
}

async function removeOldRecords(store: Store): Promise<void> {
  const refs = (await store.git(["for-each-ref", "--format=%(refname)"])).toString().split("\n").filter(Boolean);
  const records = refs.filter((ref) => /^refs\/\d/.test(ref));
  const isOld = (ref: string): boolean => Date.now() - parseInt(ref.slice("refs/".length)) > LIMITS.storeDays * DAY_MS;
  const dropped = records.filter(
    (ref, index) => isOld(ref) || (isNearlyFull(store.bytes) && index < records.length / 2),
  );
  const commands = [
    ...[...dropped, ...refs.filter((ref) => ref.startsWith("refs/index-"))].map((ref) => `delete ${ref}\n`),
    ...[...new Set(await listIndexTrees(store))].map((tree) => `update refs/index-${Date.now()}-${tree} ${tree}\n`),
  ];
  await store.git(["update-ref", "--stdin"], { input: commands.join("") });
  // What another session has just written has no ref yet.
  await store.git(["-c", "pack.threads=1", "gc", "--quiet", "--prune=1.hour.ago"]);
  rmSync(join(store.folder, "claims"), { force: true });
}

export async function prune(store: Store): Promise<void> {
  await store.measure();
  await removeOtherStores(store);
  const stamp = join(store.folder, "pruned");
  if (ageOf(stamp) < (isNearlyFull(store.bytes) ? HOUR_MS : DAY_MS)) return;
  await removeOldRecords(store);
  await store.measure();
  // A short session may end before this, and then the next one tries again.
  writeFileSync(stamp, "");
}
