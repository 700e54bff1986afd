// A snapshot is written once, as a generator. It is run in pieces, so that Pi can draw, or at once where Pi won't wait.
import { setImmediate } from "node:timers/promises";
import { type GitOptions, runGit, runGitNow } from "../store/git.ts";

/** A git that runs meanwhile gets its input only in the pauses. */
const PIECE_MS = 4;
/** Nobody can skip what is done at once. */
const TIMEOUT_MS = 20_000;

interface GitCall {
  args: readonly string[];
  options: GitOptions;
}

/** In files. */
export interface Progress {
  done: number;
  total: number;
}

/** Yields a git to run, or nothing where it can pause. */
export type Work<Result> = Generator<GitCall | undefined, Result, Buffer>;

export function* git(args: readonly string[], options: GitOptions): Work<Buffer> {
  return yield { args, options };
}

export async function runInPieces<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result> {
  let next = work.next();
  for (let pausedAt = performance.now(); !next.done;) {
    if (next.value) {
      next = await runGit(next.value.args, next.value.options).then(
        (output) => work.next(output),
        (error: unknown) => work.throw(error),
      );
      continue;
    }
    if (performance.now() - pausedAt > PIECE_MS) {
      await setImmediate();
      signal.throwIfAborted();
      pausedAt = performance.now();
    }
    next = work.next();
  }
  return next.value;
}

export function runAtOnce<Result>(work: Work<Result>): Result {
  let next = work.next();
  while (!next.done) {
    let resume = (): typeof next => work.next();
    try {
      const output = next.value && runGitNow(next.value.args, { ...next.value.options, timeout: TIMEOUT_MS });
      if (output) resume = () => work.next(output);
    } catch (error) {
      resume = () => work.throw(error);
    }
    next = resume();
  }
  return next.value;
}
