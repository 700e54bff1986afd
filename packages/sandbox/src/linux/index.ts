// The sandbox on Linux: namespaces for the session, and a view of the files for each set of walls.
import { setTimeout as sleep } from "node:timers/promises";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import type { Backend, BackendOptions, Job, Launch, Walls } from "../backend.ts";
import { withProxy } from "../network/variables.ts";
import { listLateMounts, type Mount, noteFile, planMounts } from "./mounts.ts";
import { Namespaces } from "./namespaces.ts";
import { Ports } from "./ports.ts";
import { listFamily, listJobs, listPids, listProcesses } from "./processes.ts";
import { findPrograms } from "./programs.ts";
import { Relay } from "./relay.ts";
import { Replacements } from "./replacements.ts";
import { isSocket, listMachineSockets } from "./sockets.ts";
import { View } from "./view.ts";

/** How long a server gets to end by itself. */
const STOP_GRACE_MS = 2000;
/** How often a view is tried again though no file is seen to have gone. It may have been moved away and back. */
const SPARE_TRIES = 2;

/** Its methods are called one at a time. */
export class LinuxBackend implements Backend {
  private readonly namespaces: Namespaces;
  private readonly options: BackendOptions;
  private readonly relay: Relay;
  private readonly ports: Ports;
  private readonly replacements: Replacements;
  private proxyPort = 0;
  private views: View[] = [];
  private machineSockets: string[] = [];

  private constructor(namespaces: Namespaces, options: BackendOptions) {
    this.namespaces = namespaces;
    this.options = options;
    this.replacements = new Replacements(options.onLapse);
    this.relay = new Relay(namespaces);
    this.ports = new Ports(this.relay, namespaces.holder.pid, options);
  }

  static async start(options: BackendOptions): Promise<Backend> {
    const backend = new LinuxBackend(await Namespaces.start(findPrograms(options.isWritable), options.folder), options);
    try {
      backend.proxyPort = await backend.ports.openProxy();
      return backend;
    } catch (error) {
      await backend.close();
      throw error;
    }
  }

  get isAlive(): boolean {
    return this.namespaces.holder.isAlive && this.relay.isAlive;
  }

  get isBusy(): boolean {
    return listPids(this.namespaces.proc).length > 0;
  }

  async wrap(launch: Launch, walls: Walls, isExceptional: boolean): Promise<{ launch: Launch; end(): void }> {
    const mounts = this.plan(walls);
    const fitting = isExceptional ? undefined : await this.tidy(mounts, walls);
    const [view] = await Promise.all([fitting ?? this.startView(mounts, walls), this.ports.update(false)]);
    if (!fitting) this.views.push(view);
    view.isExceptional = isExceptional;
    view.commands++;
    const proxied = { ...launch, env: withProxy(launch.env, `127.0.0.1:${this.proxyPort}`) };
    return { launch: this.namespaces.wrap(proxied, view), end: () => void view.commands-- };
  }

  async update(walls: Walls): Promise<void> {
    await Promise.all([this.tidy(this.plan(walls), walls), this.ports.update(true)]);
  }

  serves(port: number, host: string): Promise<boolean> {
    return this.ports.serves(host, port);
  }

  listTakenPorts(): number[] {
    return this.ports.listTaken();
  }

  async listJobs(): Promise<Job[]> {
    return listJobs(this.namespaces.proc, await this.ports.listServers());
  }

  async stopJob(pid: number): Promise<void> {
    await this.stop(listFamily(listProcesses(this.namespaces.proc), pid));
    await this.ports.update(false);
  }

  async close(): Promise<void> {
    // A database gets the chance to save.
    if (this.isAlive) await this.stop(listPids(this.namespaces.proc)).catch(() => undefined);
    this.replacements.close();
    this.ports.close();
    this.relay.close();
    await Promise.all([this.namespaces, ...this.views].map(({ holder }) => holder.close()));
  }

  private plan(walls: Walls): Mount[] {
    const { sockets } = walls;
    if (sockets === "all") return planMounts(walls, []);
    // A dead socket stays closed, or the next command would get a new view, from which `lsof` can't see older servers.
    this.machineSockets = [...new Set([...this.machineSockets.filter(isSocket), ...listMachineSockets()])];
    return planMounts(
      walls,
      this.machineSockets.filter((path) => !sockets.some((open) => isInside(open, path))),
    );
  }

  /** Other programs make and remove files and sockets at any time. What is that fleeting is mounted afterwards. */
  private async startView(planned: Mount[], walls: Walls): Promise<View> {
    let mounts = planned;
    let spareTries = SPARE_TRIES;
    let view: View | undefined;
    while (!view) {
      const gone = mounts.map(({ path, access }) => (access === "none" ? noteFile(path) : undefined));
      try {
        view = await View.start(this.namespaces, mounts, listLateMounts(mounts, walls));
      } catch (error) {
        const paths = new Set(this.plan(walls).map(({ path }) => path));
        const lasting = mounts.filter(({ path }, index) => paths.has(path) && !gone[index]?.());
        if (lasting.length === mounts.length && spareTries-- === 0) throw error;
        mounts = lasting;
      }
    }
    if (mounts === planned && listLateMounts(mounts, walls).length === 0) return view;
    try {
      await view.tighten(this.plan(walls), walls.files);
      return view;
    } catch (refusal) {
      await view.holder.close();
      throw refusal;
    }
  }

  private async stop(pids: readonly number[]): Promise<void> {
    const listLeft = (): number[] => listPids(this.namespaces.proc).filter((pid) => pids.includes(pid));
    for (const signal of ["TERM", "KILL"] as const) {
      if (listLeft().length === 0) return;
      await this.namespaces.signal(signal, listLeft());
      const deadline = performance.now() + STOP_GRACE_MS;
      while (listLeft().length > 0 && performance.now() < deadline) await sleep(10);
    }
  }

  /** Gives the view that has these mounts. Each other one is closed, or tightened if it still has processes. */
  private async tidy(mounts: Mount[], { files }: Walls): Promise<View | undefined> {
    this.replacements.follow(mounts);
    for (const view of this.views) {
      if (view.isExceptional ? view.commands > 0 : view.shows(mounts)) continue;
      const pids = listProcesses(this.namespaces.proc).flatMap((one) => (one.view === view.id ? one.pid : []));
      if (pids.length + view.commands > 0) {
        if (
          await view.tighten(mounts, files).then(
            () => true,
            () => false,
          )
        )
          continue;
        await this.stop(pids);
        this.options.warn(`The sandbox stopped the processes that could not be held to its new walls.`);
      }
      this.views = this.views.filter((one) => one !== view);
      void view.holder.close();
    }
    return this.views.find((view) => !view.isExceptional && view.shows(mounts));
  }
}
