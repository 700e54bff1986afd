// Pi does not document how it locks settings.json: proper-lockfile's folder beside the path, links not followed.
import { loadLockfile } from "../json-file/libraries.cjs";

const TRIES = 10;
const PAUSE_MS = 20;

function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

function takeLock(path: string): () => void {
  for (let tried = 0; tried < TRIES; tried++) {
    if (tried > 0) sleep(PAUSE_MS);
    try {
      return loadLockfile().lockSync(path, { realpath: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
  }
  throw new Error(`${path} is locked by another program that is saving it. Try again.`);
}

/** Runs `task` while Pi, in any process, can neither read nor save the file. The file's folder must exist. */
export function withSettingsLock<Result>(path: string, task: () => Result): Result {
  const release = takeLock(path);
  try {
    return task();
  } finally {
    release();
  }
}
