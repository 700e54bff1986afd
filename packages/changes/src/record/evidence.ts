// Whose change is it? The user, an editor or another Pi can write to the project while a call runs.
import { lstatSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { LIMITS } from "../limits.ts";
import { CLOCK_SLACK_MS, readFolder, readState } from "../snapshot/file.ts";
import { type FileState, isSame, type Source, type Step, withFolders } from "../steps.ts";
import { hashBlob } from "../store/objects.ts";

const MAX_SOURCES = 20;

export interface NamedFile {
  path: string;
  /** How many parts of the call write it. */
  writes: number;
  /** It is written if the call succeeds. A formatter, for one, may as well leave it alone. */
  isSure: boolean;
  /** Its writer runs for as long as the call does, so a change at any time can be that one's. */
  isAnyTime: boolean;
}

export interface Named {
  files: NamedFile[];
  /** Files and folders that it removes, with all that is in them. */
  removed: string[];
  /** Each may be a folder. */
  copies: { from: string; to: string }[];
  /** The files and folders that it compresses or joins. */
  packed: string[];
}

/** What was seen of a named file while the call ran. */
interface Sightings {
  /** Empty if there is no file. */
  stamp: string;
  /** How many separate times it changed. */
  changes: number;
  changedAt: number;
  /** What it had become when the call stopped being brief. */
  early?: FileState | undefined;
}

export interface Evidence {
  /** The command, or the tool's name. */
  label: string;
  named: Named;
  seen: Record<string, Sightings>;
  startedAt: number;
  endedAt: number;
  /** It failed or was killed, so any part of it may not have run. */
  wasCutShort: boolean;
  /** Another Pi had a call open at the same time. */
  wasShared: boolean;
  /** The files that git ignores, among those that it copies or packs. */
  ignored?: string[] | undefined;
}

/** For a file that is gone, its folder's time is the latest at which it can have gone. */
export function findChangeTime(path: string): number {
  try {
    return lstatSync(path).ctimeMs;
  } catch {
    return findChangeTime(dirname(path));
  }
}

/** Also true where the disk keeps only whole seconds, which tell nothing. */
function isBetween(time: number, from: number, to: number): boolean {
  return time % 1000 === 0 || (time >= from - CLOCK_SLACK_MS && time <= to + CLOCK_SLACK_MS);
}

/** Marks the steps for which there is no evidence. Gives a step in two parts if only the first has any. */
export function weighEvidence(steps: readonly Step[], evidence: Evidence): Step[] {
  const { label, named, seen, startedAt, endedAt, wasCutShort, wasShared } = evidence;
  const files = new Map(named.files.map((file) => [file.path, file]));
  const afters = new Map(steps.map(({ path, after }) => [path, after]));
  const befores = new Map<string, FileState | undefined>(steps.map(({ path, before }) => [path, before]));
  const isBrief = !wasShared && endedAt - startedAt <= LIMITS.briefMs;
  const readBefore = (path: string): FileState | undefined => {
    if (!befores.has(path)) befores.set(path, readFolder(path) ?? readState(path, hashBlob));
    return befores.get(path);
  };
  const removed = new Set(named.removed);
  const copies = Map.groupBy(named.copies, ({ to }) => to);
  const findSources = (path: string): string[] =>
    withFolders(path).flatMap((to) => copies.get(to)?.map(({ from }) => join(from, relative(to, path))) ?? []);

  function isWrittenByName({ path, writes, isSure, isAnyTime }: NamedFile, time: number): boolean {
    if ((seen[path]?.changes ?? 0) > writes) return false;
    const isAtEdge = Math.min(time - startedAt, endedAt - time) <= LIMITS.briefMs;
    return isAtEdge || isAnyTime || (isSure && !wasCutShort);
  }

  function isOwn({ path, after, from, isFromElsewhere }: Step): boolean {
    if (!after && withFolders(path).some((one) => removed.has(one))) return true;
    const isCopy = (source: string): boolean =>
      isFromElsewhere === true || [readBefore(source), afters.get(source)].some((state) => state?.blob === after?.blob);
    if (after && findSources(path).some(isCopy)) return true;
    // A file in a renamed folder keeps its times. It goes with its old name.
    if (from !== undefined && isSame(befores.get(from) ?? null, after)) return true;
    const file = files.get(path);
    const { stamp, changedAt } = seen[path] ?? {};
    const time = !after && stamp === "" && changedAt ? changedAt : findChangeTime(path);
    return isBetween(time, startedAt, endedAt) && (isBrief || (file !== undefined && isWrittenByName(file, time)));
  }

  const afterBlobs = new Set(steps.map(({ after }) => after?.blob));
  const vanished = steps.flatMap(({ path, before, after }) =>
    before?.isUnstored && !after && !afterBlobs.has(before.blob) ? path : [],
  );
  /** Notes what a new content may be the last copy of. */
  function withSources(step: Step): Step {
    const { path, before, after } = step;
    if (!after?.size || step.from) return step;
    const copied = findSources(path).filter((source) => readBefore(source));
    const paths = copied.length > 0 || before ? copied : [...named.packed.filter(readBefore), ...vanished];
    const copyOf = paths.slice(0, MAX_SOURCES).map((source): Source => {
      // A source that changed unrecorded no longer shows what was copied.
      const isLost = !afters.has(source) && !readFolder(source) && findChangeTime(source) >= startedAt;
      return { path: source, blob: (isLost ? after : (readBefore(source) ?? after)).blob };
    });
    return copyOf.length > 0 ? { ...step, after: { ...after, copyOf } } : step;
  }

  const ignored = new Set([
    ...(evidence.ignored ?? []),
    ...steps.flatMap(({ path, isIgnored }) => (isIgnored ? path : [])),
  ]);
  const packsIgnored = named.packed.some((path) => ignored.has(path));
  /** A copy of an ignored file would show that file's content. */
  function withIgnored(step: Step): Step {
    const isCopy =
      findSources(step.path).some((source) => ignored.has(source)) || (packsIgnored && files.has(step.path));
    return isCopy ? { ...step, isIgnored: true } : step;
  }

  const doubtful = new Set(steps.flatMap((step) => (isOwn(step) ? [] : step.path)));
  // The new name of a file must not be deleted while its old name stays away.
  for (const { path, from } of steps) if (from !== undefined && doubtful.has(from)) doubtful.add(path);
  return steps.map(withIgnored).flatMap((step): Step[] => {
    if (!doubtful.has(step.path)) return [withSources(step)];
    const early = step.from !== undefined && doubtful.has(step.from) ? undefined : seen[step.path]?.early;
    if (early === undefined || isSame(step.before, early)) return [withSources({ ...step, during: label })];
    const first = withSources({ ...step, after: early });
    return isSame(early, step.after) ? [first] : [first, { ...step, before: early, from: undefined, during: label }];
  });
}
