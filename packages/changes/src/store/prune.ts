// Keeps the stores within their age and their size.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LIMITS } from "../limits.ts";
import { listSnapshotBlobs, removeLeftSnapshots } from "../snapshot/saved.ts";
import { exitCodeOf } from "./git.ts";
import { encodeTree, writeObject } from "./objects.ts";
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

/** A tree of what the files were before each session's next call, which no record has yet. */
async function saveSnapshotTree(store: Store): Promise<string> {
  const input = listSnapshotBlobs(store)
    .map((id) => `${id}\n`)
    .join("");
  const present = (await store.git(["cat-file", "--batch-check"], { input })).toString().match(/^\w+(?= blob)/gm);
  return writeObject(store.folder, "tree", encodeTree(present ?? [])).id;
}

const listRefs = async (store: Store): Promise<string[]> =>
  (await store.git(["for-each-ref", "--format=%(refname)"])).toString().split("\n").filter(Boolean);

async function removeOldRecords(store: Store): Promise<void> {
  const refs = await listRefs(store);
  const records = refs.filter((ref) => /^refs\/\d/.test(ref));
  const isOld = (ref: string): boolean => Date.now() - parseInt(ref.slice("refs/".length)) > LIMITS.storeDays * DAY_MS;
  const dropped = records.filter(
    (ref, index) => isOld(ref) || (isNearlyFull(store.bytes) && index < records.length / 2),
  );
  const tree = await saveSnapshotTree(store);
  const commands = [
    ...[...dropped, ...refs.filter((ref) => ref.startsWith("refs/index-"))].map((ref) => `delete ${ref}\n`),
    `update refs/index-${Date.now()}-${tree} ${tree}\n`,
  ];
  await store.git(["update-ref", "--stdin"], { input: commands.join("") });
  // What another session has just written has no ref yet.
  await store.git(["-c", "pack.threads=1", "gc", "--quiet", "--prune=1.hour.ago"]);
  rmSync(join(store.folder, "claims"), { force: true });
}

async function removeBrokenRefs(store: Store): Promise<void> {
  const folder = join(store.folder, "refs");
  for (const name of readdirSync(folder))
    if (/[\da-f]{40}$/.test(name) && statSync(join(folder, name)).size <= 40) rmSync(join(folder, name));
  for (const ref of await listRefs(store))
    await store.git(["rev-list", "--objects", "--quiet", ref]).catch(async (error: unknown) => {
      if (exitCodeOf(error) !== 128) throw error;
      await store.git(["update-ref", "-d", ref]);
    });
}

export async function prune(store: Store): Promise<void> {
  await store.measure();
  await removeOtherStores(store);
  await removeLeftSnapshots(store);
  const stamp = join(store.folder, "pruned");
  if (ageOf(stamp) < (isNearlyFull(store.bytes) ? HOUR_MS : DAY_MS)) return;
  // git refuses to prune while a ref leads to something that is missing.
  await removeOldRecords(store).catch(() => removeBrokenRefs(store).then(() => removeOldRecords(store)));
  await store.measure();
  // A short session may end before this, and then the next one tries again.
  writeFileSync(stamp, "");
}
