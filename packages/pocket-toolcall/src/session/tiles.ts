import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { shortLine } from "@pi-consort/session-model/text";
import type { Item, Tile } from "../protocol/transcript.ts";
import { findName, type FoundName } from "./session-name.ts";
import { FileEntries, isStillRunning, readLines } from "./session-file.ts";

const MAX_TILES = 6;
const STEPS = 8;
const WINDOW_BYTES = 256 * 1024;
const WIDEST_WINDOW_BYTES = 16 * 1024 * 1024;

interface Known {
  version: string;
  name?: FoundName;
  /** Undefined for a file that is no session of this project's. */
  tile?: Tile;
}

async function entriesIn(
  cwd: string,
  path: string,
  from: number,
  length: number,
): Promise<{ entries: FileEntries; first?: Record<string, unknown> }> {
  const { records } = await readLines(path, from, length);
  const entries = new FileEntries(cwd);
  entries.add(records);
  return { entries, first: records[0] };
}

/** From the file's two ends alone: a long session costs no more than a short one. */
async function readTile(path: string, size: number, modifiedAt: number, cwd: string): Promise<Tile | undefined> {
  const { entries: start, first } = await entriesIn(cwd, path, 0, Math.min(size, WINDOW_BYTES));
  if (first?.type !== "session" || typeof first.id !== "string" || typeof first.cwd !== "string") return undefined;
  // A session folder can be shared between projects.
  if (resolve(first.cwd) !== resolve(cwd)) return undefined;

  // A first prompt with an image in it is long.
  const isCutOff = start.feed.firstPrompt === undefined && size > WINDOW_BYTES;
  const head = isCutOff ? (await entriesIn(cwd, path, 0, Math.min(size, WIDEST_WINDOW_BYTES))).entries : start;
  let tail = head;
  const stepsIn = ({ feed }: FileEntries): Item[] => feed.items.filter(({ type }) => type !== "thinking").slice(-STEPS);
  for (let window = WINDOW_BYTES; size > WINDOW_BYTES && window <= WIDEST_WINDOW_BYTES; window *= 8) {
    tail = (await entriesIn(cwd, path, Math.max(0, size - window), Math.min(size, window))).entries;
    if (stepsIn(tail).length === STEPS || window >= size) break;
  }
  tail.setRunning(isStillRunning(path, modifiedAt));
  const steps = stepsIn(tail).map((item) =>
    item.type === "call" ? item : { ...item, text: shortLine(item.text, 160).replace(/^#+ |\*\*|`/g, "") },
  );
  return {
    id: first.id,
    title: head.feed.firstPrompt ?? "Untitled",
    modifiedAt,
    steps,
  };
}

/** The project's other recent sessions. */
export class Tiles {
  current: Tile[] = [];
  private paths = new Map<string, string>();
  private known = new Map<string, Known>();
  private readonly folder: string;
  private readonly ownFile: string | undefined;
  private readonly cwd: string;

  constructor({ sessionManager, cwd }: ExtensionContext) {
    this.folder = sessionManager.getSessionDir();
    this.ownFile = sessionManager.getSessionFile();
    this.cwd = cwd;
  }

  /** Only a session that has had a tile can be opened. */
  pathOf(id: string): string | undefined {
    return this.paths.get(id);
  }

  async refresh(): Promise<void> {
    const names = await readdir(this.folder, { withFileTypes: true }).catch(() => []);
    const paths = names
      .filter((one) => one.isFile() && one.name.endsWith(".jsonl"))
      .map(({ name }) => join(this.folder, name));
    const files = await Promise.all(
      paths.map((path) =>
        stat(path).then(
          ({ size, mtimeMs }) => [{ path, size, mtimeMs }],
          () => [],
        ),
      ),
    );
    const known = new Map<string, Known>();
    const tiles: Tile[] = [];
    for (const { path, size, mtimeMs } of files.flat().sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      if (tiles.length === MAX_TILES) break;
      if (path === this.ownFile) continue;
      const version = `${mtimeMs} ${size} ${String(isStillRunning(path, mtimeMs))}`;
      const before = this.known.get(path);
      const { tile, name } = before?.version === version ? before : await this.read(path, size, mtimeMs, before?.name);
      known.set(path, { version, tile, name });
      if (!tile || tiles.some(({ id }) => id === tile.id)) continue;
      tiles.push(tile);
      this.paths.set(tile.id, path);
    }
    this.known = known;
    this.current = tiles;
  }

  private async read(
    path: string,
    size: number,
    modifiedAt: number,
    before?: FoundName,
  ): Promise<Omit<Known, "version">> {
    const tile = await readTile(path, size, modifiedAt, this.cwd).catch(() => undefined);
    const name = tile && (await findName(path, size, before).catch(() => before));
    return { name, tile: tile && name?.text ? { ...tile, title: shortLine(name.text, 100) } : tile };
  }
}
