// Turns the walls into mounts.
import { existsSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInside, listAncestors } from "@pi-consort/kit/files/inside-folder";
import type { Walls } from "../backend.ts";
import { type FilePolicy, findWall, isMountedWritable } from "../policy/files.ts";
import { look } from "../project/disk.ts";

export interface Mount {
  path: string;
  access: "write" | "read" | "none";
  isFolder: boolean;
  /** What is seen there, if not the path's own content. */
  source?: string;
}

/** Programs live under /run on NixOS, and with fnm. */
const PROGRAMS_IN_RUN = [
  "/run/current-system",
  "/run/wrappers",
  "/run/opengl-driver",
  `/run/user/${process.getuid?.() ?? 0}/fnm_multishells`,
];

export const findAccess = (policy: FilePolicy, path: string): Mount["access"] =>
  findWall(policy, "read", path) ? "none" : isMountedWritable(policy, path) ? "write" : "read";

/** The mount that a path is seen through, of some that are sorted from the top down. */
export const findMount = (mounts: readonly Mount[], path: string): Mount | undefined =>
  mounts.findLast((mount) => isInside(mount.path, path));

/** Inside, root has no power over other users' folders, so it can neither enter this one nor mount in it. */
function isClosedToRoot(folder: string): boolean {
  const { uid, gid, mode } = lstatSync(folder);
  return uid !== 0 && (mode & (process.getgroups?.().includes(gid) ? 0o010 : 0o001)) === 0;
}

function findKind(path: string): "folder" | "file" | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isSymbolicLink()) return undefined;
    const isOthers = process.getuid?.() === 0 && listAncestors(dirname(path)).some(isClosedToRoot);
    return isOthers ? undefined : stats.isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** One for each existing path whose access is not its folder's, from the top down. `sockets` are closed. */
export function planMounts({ files, matches, covers, pinned }: Walls, sockets: readonly string[]): Mount[] {
  const patterns = files.denials.flatMap((denial) => [denial, ...(denial.except ?? [])]);
  const sources = new Map(covers.map(({ path, source }) => [path, source]));
  const closed = new Set(sockets);
  const paths = new Set([
    "/",
    ...[...files.reading, ...files.writing].map(({ path }) => path),
    ...patterns.map(({ folder }) => folder),
    ...matches,
    ...sources.keys(),
    ...pinned,
    ...sockets,
  ]);
  const mounts = new Map<string, Mount>();
  for (const path of [...paths].sort((a, b) => a.length - b.length)) {
    // The sandbox has its own of these.
    if (/^\/(proc|dev)(\/|$)/.test(path) || !existsSync(path)) continue;
    const above = mounts.get(listAncestors(path).find((one) => mounts.has(one)) ?? "")?.access;
    const source = above === "none" ? undefined : sources.get(path);
    const access = source ? "read" : closed.has(path) ? "none" : findAccess(files, path);
    const kind = (access !== above || source || (access === "write" && pinned.includes(path))) && findKind(path);
    if (kind) mounts.set(path, { path, access, isFolder: kind === "folder", ...(source && { source }) });
  }
  return [...mounts.values()];
}

/**
 * The folders between a writable mount and a closed one. Moved, they would take it along and free its name. A mount
 * point can't be moved, even if another mount hides it, and then files can still be renamed in and out of it.
 */
function listPins(mounts: readonly Mount[]): Map<string, Set<string>> {
  const byPath = new Map(mounts.map((mount) => [mount.path, mount]));
  const pins = new Map<string, Set<string>>();
  for (const { path } of mounts.slice(1)) {
    const folders = listAncestors(dirname(path));
    const depth = folders.findIndex((folder) => byPath.has(folder));
    const above = byPath.get(folders[depth] ?? "");
    if (above?.access !== "write" || depth === 0) continue;
    const known = pins.get(above.path) ?? new Set();
    for (const folder of folders.slice(0, depth)) known.add(folder);
    pins.set(above.path, known);
  }
  return pins;
}

/** Notes what is at a path now. Gives the way to tell that it has gone, even if another has taken its name. */
export function noteFile(path: string): () => boolean {
  const before = look(path);
  return () => {
    const now = look(path);
    return !before || now?.ino !== before.ino || now.birthtimeMs !== before.birthtimeMs;
  };
}

/**
 * The matches in writable places outside the project. If one has just gone, bubblewrap would make it anew, with its
 * folders. `mount` makes nothing, so these are left to it.
 */
export function listLateMounts(mounts: readonly Mount[], { matches, pinned }: Walls): Mount[] {
  const matched = new Set(matches);
  return mounts.filter(
    ({ path, access }, index) =>
      access === "none" &&
      matched.has(path) &&
      !pinned.some((folder) => isInside(folder, path)) &&
      findMount(mounts.slice(0, index), path)?.access === "write" &&
      !mounts.slice(index + 1).some((one) => isInside(path, one.path)),
  );
}

/** The file and the folder that stand for what can't be read. */
export const blankPath = (folder: string, isFolder: boolean): string =>
  join(folder, isFolder ? "blank-folder" : "blank-file");

export function toBubblewrapArguments(mounts: readonly Mount[], folder: string, late: readonly Mount[]): string[] {
  const pins = listPins(mounts);
  const later: string[] = [];
  const args = mounts.flatMap((mount, index) => {
    const { path, access, isFolder, source = path } = mount;
    if (late.includes(mount)) return [];
    if (access === "read") return ["--ro-bind", source, path];
    if (access === "write") {
      // Read-only, so that bubblewrap can't make a folder that has just gone.
      const hidden = [...(pins.get(path) ?? [])].flatMap((pin) => ["--ro-bind", pin, pin]);
      return [...(hidden.length > 0 ? ["--ro-bind", path, path, ...hidden] : []), "--bind", path, path];
    }
    if (!isFolder) return ["--ro-bind", blankPath(folder, false), path];
    later.push("--remount-ro", path);
    // Git would take the files of an empty folder for deleted. Elsewhere, programs cope better with an empty one.
    const isAmongWork = findMount(mounts.slice(0, index), path)?.access === "write";
    const mode = !isAmongWork
      ? "0755"
      : mounts.slice(index + 1).some((one) => isInside(path, one.path))
        ? "0111"
        : "0000";
    later.unshift("--chmod", mode, path);
    const programs = path === "/run" ? PROGRAMS_IN_RUN.flatMap((one) => ["--ro-bind-try", one, one]) : [];
    return ["--tmpfs", path, ...programs];
  });
  const proc = join(folder, "proc");
  // A search of the home folder is not to run into a second /proc.
  const own = ["--ro-bind", folder, folder, "--ro-bind", blankPath(folder, true), proc];
  return [...args, "--dev", "/dev", "--bind", proc, "/proc", ...own, ...later];
}
