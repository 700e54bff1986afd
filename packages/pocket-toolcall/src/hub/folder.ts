// What the user's Pis share. Each record is a file of its own, so none needs a lock.
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { retryWhileOpen } from "@pi-consort/kit/files/retry-while-open";
import type { Static, TObject } from "typebox";
import { Check } from "typebox/value";

/** Records of one kind, in a folder that only the user can open. */
export class Folder<Schema extends TObject> {
  private readonly root = join(getAgentDir(), "pocket");
  private readonly path: string;
  private readonly schema: Schema;

  constructor(name: string, schema: Schema) {
    this.path = join(this.root, name);
    this.schema = schema;
  }

  has(key: string): boolean {
    return existsSync(this.fileOf(key));
  }

  /** Undefined for one that is gone or damaged. */
  read(key: string): Static<Schema> | undefined {
    try {
      const record: unknown = JSON.parse(readFileSync(this.fileOf(key), "utf8"));
      return Check(this.schema, record) ? record : undefined;
    } catch {
      return undefined;
    }
  }

  list(): (Static<Schema> & { key: string })[] {
    const names = existsSync(this.path) ? readdirSync(this.path) : [];
    return names.flatMap((name) => {
      const key = name.replace(/\.json$/, "");
      const record = key === name ? undefined : this.read(key);
      return record ? [{ ...record, key }] : [];
    });
  }

  write(key: string, record: Static<Schema>): void {
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    chmodSync(this.root, 0o700);
    const unfinished = `${this.fileOf(key)}.${process.pid}`;
    writeFileSync(unfinished, `${JSON.stringify(record)}\n`, { mode: 0o600 });
    retryWhileOpen(() => renameSync(unfinished, this.fileOf(key)));
  }

  /** False if it was not there. Of two Pis that remove one record, only one gets true. */
  remove(key: string): boolean {
    try {
      unlinkSync(this.fileOf(key));
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
      throw error;
    }
  }

  private fileOf(key: string): string {
    return join(this.path, `${encodeURIComponent(key)}.json`);
  }
}
