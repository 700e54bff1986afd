import { isWindows } from "./path-spelling.ts";

const PAUSES_MS = [5, 15, 40, 100];
const MAY_BE_OPEN: readonly unknown[] = ["EPERM", "EACCES", "EBUSY"];

/** Windows can't rename or replace a file while another program has it open, as a virus scanner does for a moment. */
export function retryWhileOpen<Result>(replace: () => Result): Result {
  for (const pause of isWindows() ? PAUSES_MS : []) {
    try {
      return replace();
    } catch (error) {
      if (!MAY_BE_OPEN.includes((error as NodeJS.ErrnoException).code)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  return replace();
}
