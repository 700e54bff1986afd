import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PI_CLI } from "./paths.ts";
import { IS_WINDOWS, windowsVariables } from "./system.ts";

/** A throwaway home, agent directory and project, outside the checkout. */
export class Sandbox {
  readonly root = realpathSync.native(mkdtempSync(join(tmpdir(), "pi-consort-")));
  readonly agentDir = join(this.root, "agent");
  readonly cwd = join(this.root, "project");
  /** The Pi that runs as a child. Default: the checkout's. */
  piCli = PI_CLI;
  private readonly cleanups: (() => unknown)[] = [];

  constructor() {
    mkdirSync(this.agentDir);
    mkdirSync(this.cwd);
  }

  /** A child's whole environment. It leaves out the user's keys and terminal settings. */
  get env(): Record<string, string> {
    return {
      PATH: process.env.PATH ?? "",
      HOME: this.root,
      ...(IS_WINDOWS && windowsVariables(this.root)),
      LANG: "C.UTF-8",
      TERM: "xterm-256color",
      COLORTERM: "truecolor",
      PI_CODING_AGENT_DIR: this.agentDir,
      PI_OFFLINE: "1",
      // A test answers a prompt sooner than a person could notice it.
      PI_CONSORT_PROMPT_DELAY_MS: "0",
      ...(JSON.parse(process.env.TESTKIT_NODE_ENV ?? "{}") as object),
    };
  }

  /** A folder for TMPDIR. It shares the compiled code of the real one, which would take Pi many seconds to make anew. */
  get tempDir(): string {
    const folder = join(this.root, "tmp");
    if (existsSync(folder)) return folder;
    mkdirSync(folder);
    for (const cache of ["jiti", "node-compile-cache"]) {
      mkdirSync(join(tmpdir(), cache), { recursive: true });
      symlinkSync(join(tmpdir(), cache), join(folder, cache), "junction");
    }
    return folder;
  }

  /** Writes a file such as `agent/settings.json`, an object as JSON, and returns its path. */
  write(relativePath: string, content: string | Uint8Array | object): string {
    const path = join(this.root, relativePath);
    const raw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, raw ? content : JSON.stringify(content, null, 2));
    return path;
  }

  read(relativePath: string): string {
    return readFileSync(join(this.root, relativePath), "utf8");
  }

  /** Runs at `dispose`, the latest first. */
  defer(cleanup: () => unknown): void {
    this.cleanups.unshift(cleanup);
  }

  async dispose(): Promise<void> {
    for (const cleanup of this.cleanups.splice(0)) await cleanup();
    await rm(this.root, { recursive: true, force: true, maxRetries: IS_WINDOWS ? 10 : 3 });
  }
}
