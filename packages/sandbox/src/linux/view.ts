// The files as commands see them: one set of mounts, which can be tightened while processes run in it.
import { existsSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import type { FilePolicy } from "../policy/files.ts";
import { look } from "../project/disk.ts";
import { Holder } from "./holder.ts";
import { blankPath, findAccess, findMount, type Mount, noteFile, toBubblewrapArguments } from "./mounts.ts";
import type { Namespaces } from "./namespaces.ts";
import { readMountPoints } from "./sockets.ts";

/** A file's times come from a coarse clock. */
const CLOCK_STEP_MS = 10;
const MOUNT_TRIES = 3;

const describe = ({ path, access, source = "" }: Mount): string => `${access}\0${path}\0${source}`;

/** Where a file has just gone, bubblewrap makes an empty one that nobody may write, which would stay in its place. */
function removeMadeFiles(mounts: readonly Mount[], since: number): void {
  for (const { path } of mounts.filter(({ isFolder }) => !isFolder)) {
    const stats = look(path);
    if (stats?.isFile() && stats.size === 0 && (stats.mode & 0o333) === 0 && stats.mtimeMs >= since - CLOCK_STEP_MS)
      rmSync(path, { force: true });
  }
}

export class View {
  readonly holder: Holder;
  /** As `/proc/PID/ns/mnt` names it. */
  readonly id: string;
  /** How many commands have been given it and have not ended. */
  commands = 0;
  /** It has what the user allowed for one command, and is no other's. */
  isExceptional = false;
  private readonly namespaces: Namespaces;
  private mounts: Mount[];
  /** The writable mounts that were made read-only since. */
  private readonly frozen = new Set<string>();

  private constructor(namespaces: Namespaces, holder: Holder, mounts: Mount[]) {
    this.namespaces = namespaces;
    this.holder = holder;
    this.mounts = mounts;
    this.id = readlinkSync(`/proc/${holder.pid}/ns/mnt`);
  }

  /** The `late` ones of the mounts are left for `tighten`. */
  static async start(namespaces: Namespaces, mounts: Mount[], late: readonly Mount[]): Promise<View> {
    const { programs, folder } = namespaces;
    // A user namespace of its own keeps its processes from reaching another view's files through /proc.
    const user = ["--unshare-user", "--uid", String(process.getuid?.()), "--gid", String(process.getgid?.())];
    const options = [...user, "--cap-drop", "ALL", "--chdir", "/", ...toBubblewrapArguments(mounts, folder, late)];
    const startedAt = Date.now();
    const starting = Holder.start([...namespaces.join("--mount"), programs.bwrap], options, [programs.cat]);
    const holder = await starting.finally(() => removeMadeFiles(mounts, startedAt));
    return new View(namespaces, holder, mounts);
  }

  /** Whether it has just these mounts, but for paths that have gone since. */
  shows(plan: readonly Mount[]): boolean {
    if (!this.holder.isAlive || this.frozen.size > 0) return false;
    const present = this.listPresent();
    const missing = plan.filter((mount) => !present.has(describe(mount)));
    return present.size === plan.length - missing.length && !missing.some(({ path }) => existsSync(path));
  }

  /** Closes what the plan closes. Throws if a mount is refused, as for a file that is open for writing. */
  async tighten(plan: readonly Mount[], policy: FilePolicy): Promise<void> {
    const present = this.listPresent();
    const setWritable = (path: string, isWritable: boolean): Promise<void> =>
      this.namespaces.mount(this.holder, "-o", `remount,bind,${isWritable ? "rw" : "ro"}`, path);
    for (const { path } of this.mounts.filter(({ access }) => access === "write")) {
      const isWritable = findAccess(policy, path) === "write";
      if (isWritable !== this.frozen.has(path)) continue;
      await setWritable(path, isWritable);
      if (!this.frozen.delete(path)) this.frozen.add(path);
    }
    for (const mount of plan.filter((one) => one.access !== "write" && !present.has(describe(one)))) {
      const { path, access, isFolder } = mount;
      const seen = findMount(this.mounts, path);
      const source = access === "none" ? blankPath(this.namespaces.folder, isFolder) : mount.source;
      if (seen?.access === "none" || (!source && (seen?.access === "read" || this.frozen.has(path)))) continue;
      for (let tries = 0; tries < MOUNT_TRIES && existsSync(path); tries++) {
        const hasGone = noteFile(path);
        try {
          await this.namespaces.mount(this.holder, "--rbind", source ?? path, path);
          if (!source) await setWritable(path, false);
          break;
        } catch (error) {
          if (!hasGone()) throw error;
        }
      }
      // What the new mount hides is no longer as planned.
      const kept = this.mounts.filter((one) => (source ? !isInside(path, one.path) : one.path !== path));
      this.mounts = [...kept, mount].sort((a, b) => a.path.length - b.path.length);
    }
  }

  /** A mount goes when its file is replaced from outside, as when an editor saves. */
  private listPresent(): Set<string> {
    const points = new Set(readMountPoints(readFileSync(`/proc/${this.holder.pid}/mountinfo`, "utf8")));
    this.mounts = this.mounts.filter(({ path }) => points.has(path));
    return new Set(this.mounts.map(describe));
  }
}
