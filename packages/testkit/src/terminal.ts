import { setTimeout as sleep } from "node:timers/promises";
import { type IPty, spawn } from "@lydell/node-pty";
import xterm, { type Terminal } from "@xterm/headless";
import { type LaunchOptions, NODE_FLAGS, prepareLaunch } from "./launch.ts";
import { READY_TITLE, type ScriptedModel } from "./model.ts";
import type { Sandbox } from "./sandbox.ts";
import { IS_WINDOWS } from "./system.ts";
import { until } from "./until.ts";

const KEYS = {
  enter: "\r",
  tab: "\t",
  "shift+tab": "\x1b[Z",
  space: " ",
  backspace: "\x7f",
  // In the CSI u form: a bare ESC that reaches Pi together with the next key would read as Alt.
  escape: "\x1b[27u",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  home: "\x1b[H",
  end: "\x1b[F",
  pageUp: "\x1b[5~",
  pageDown: "\x1b[6~",
};

export type KeyName = keyof typeof KEYS | `${"ctrl" | "alt"}+${string}`;
export type Pattern = string | RegExp;

export interface Size {
  /** Default: 100. */
  columns?: number;
  /** Default: 30. */
  rows?: number;
}

const indexOf = (text: string, pattern: Pattern): number =>
  typeof pattern === "string" ? text.indexOf(pattern) : text.search(pattern);

/** A program in a pseudo-terminal, and the screen that a terminal would show for it. */
export class TerminalApp {
  readonly xterm: Terminal;
  /** Everything that it wrote, escapes included. */
  raw = "";
  exitCode: number | undefined;
  private readonly pty: IPty;
  /** How often the screen may have changed. */
  private changes = 0;
  /** The screens that `see` has stopped at. Frames in between don't count, since a busy program skips some. */
  private readonly seen = new Set<string>();

  constructor(command: string[], cwd: string, env: Record<string, string>, { columns = 100, rows = 30 }: Size = {}) {
    const [file = "", ...args] = command;
    this.xterm = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true, scrollback: 10_000 });
    this.pty = spawn(file, args, { cwd, env, cols: columns, rows });
    this.pty.onData((data) => {
      this.raw += data;
      this.xterm.write(data, () => this.changes++);
    });
    this.pty.onExit(({ exitCode }) => (this.exitCode = exitCode));
    this.xterm.onData((reply) => this.type(reply));
  }

  get pid(): number {
    return this.pty.pid;
  }

  get lines(): string[] {
    const { active } = this.xterm.buffer;
    return Array.from(
      { length: this.xterm.rows },
      (_, row) =>
        active
          .getLine(active.baseY + row)
          ?.translateToString(true)
          .trimEnd() ?? "",
    );
  }

  get screen(): string {
    return this.lines.join("\n");
  }

  async see(pattern: Pattern): Promise<void> {
    this.seen.add(await this.until((screen) => indexOf(screen, pattern) >= 0, `${String(pattern)} never appeared`));
  }

  /** Waits until some text has left the screen. It fails unless an earlier `see` had the text on its screen. */
  async seeGo(pattern: Pattern): Promise<void> {
    if (![...this.seen].some((screen) => indexOf(screen, pattern) >= 0))
      throw new Error(`${String(pattern)} can't go away, since it was never seen:\n${this.screen}`);
    await this.until((screen) => indexOf(screen, pattern) < 0, `${String(pattern)} never went away`);
  }

  /** Waits until Pi shows no run under way. First `see` something that the run draws, or it may not have begun. */
  async idle(): Promise<void> {
    await this.until((screen) => !screen.includes("Working"), "The run never ended");
  }

  type(text: string): void {
    if (this.exitCode === undefined) this.pty.write(text);
  }

  paste(text: string): void {
    this.type(`\x1b[200~${text}\x1b[201~`);
  }

  press(...keys: KeyName[]): void {
    for (const key of keys) {
      if (key.startsWith("alt+")) this.type(`\x1b${key.slice(4)}`);
      else if (key.startsWith("ctrl+")) this.type(String.fromCharCode(key.charCodeAt(5) & 31));
      else this.type(KEYS[key as keyof typeof KEYS]);
    }
  }

  /** Sends a line from Pi's editor. It is pasted, so that no completion list takes the Enter. */
  submit(text: string): void {
    this.paste(text);
    this.press("enter");
  }

  async click(pattern: Pattern): Promise<void> {
    const at = await this.locate(pattern);
    this.type(`\x1b[<0;${at}M\x1b[<0;${at}m`);
  }

  async hover(pattern: Pattern): Promise<void> {
    this.type(`\x1b[<35;${await this.locate(pattern)}M`);
  }

  /** Turns the wheel over some text; negative notches scroll up. */
  async wheel(pattern: Pattern, notches: number): Promise<void> {
    this.type(`\x1b[<${notches < 0 ? 64 : 65};${await this.locate(pattern)}M`.repeat(Math.abs(notches)));
  }

  /** Drags across the first `columns` cells of some text. */
  async drag(pattern: Pattern, columns: number): Promise<void> {
    const from = await this.locate(pattern);
    const to = from.replace(/^\d+/, (column) => String(Number(column) + columns - 1));
    this.type(`\x1b[<0;${from}M\x1b[<32;${to}M\x1b[<0;${to}m`);
  }

  resize(columns: number, rows: number): void {
    this.xterm.resize(columns, rows);
    this.changes++;
    this.pty.resize(columns, rows);
  }

  async stop(): Promise<void> {
    // Windows has no signals. It closes the console instead.
    if (this.exitCode === undefined) this.pty.kill(IS_WINDOWS ? undefined : "SIGTERM");
    for (let tries = 0; this.exitCode === undefined && tries < 500; tries++) await sleep(10);
    if (this.exitCode === undefined && !IS_WINDOWS) this.pty.kill("SIGKILL");
  }

  /** `column;row`, counted from 1, of the lowest match. */
  private async locate(pattern: Pattern): Promise<string> {
    await this.see(pattern);
    const { lines } = this;
    const row = lines.findLastIndex((line) => indexOf(line, pattern) >= 0);
    return `${indexOf(lines[row] ?? "", pattern) + 1};${row + 1}`;
  }

  /** Gives the first screen that passes the check. */
  private until(holds: (screen: string) => boolean, failure: string): Promise<string> {
    let checked = -1;
    return until(
      () => {
        // Not in the middle of a frame, and not the same screen again.
        if (this.xterm.modes.synchronizedOutputMode || checked === this.changes) return false;
        checked = this.changes;
        const { screen } = this;
        return holds(screen) && screen;
      },
      () => `${failure} (exit code ${this.exitCode ?? "none"}):\n${this.screen}`,
    );
  }
}

export interface TerminalPi extends TerminalApp {
  model: ScriptedModel;
  /** Waits until extensions have started this many times: once at launch, and again on each reload or switch. */
  ready(times: number): Promise<void>;
}

/** Starts Pi's real terminal interface, and waits until it takes input. */
export async function startTerminal(sandbox: Sandbox, options: LaunchOptions & Size = {}): Promise<TerminalPi> {
  const { args, env, model } = await prepareLaunch(sandbox, options, []);
  const app = new TerminalApp([process.execPath, ...NODE_FLAGS, ...args], sandbox.cwd, env, options);
  sandbox.defer(() => app.stop());
  const ready = async (times: number): Promise<void> => {
    await until(
      () => app.raw.split(READY_TITLE).length > times,
      () => `Pi did not start:\n${app.screen}`,
    );
  };
  await ready(1);
  return Object.assign(app, { model, ready });
}
