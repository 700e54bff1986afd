// A plan in which each call that changed git is whole or absent.
import { randomUUID } from "node:crypto";
import { join, relative } from "node:path";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { messageOf } from "@pi-consort/session-model/text";
import { readState, stampOf, statFile } from "../snapshot/file.ts";
import { type FileState, joinByPath, type RecordList, type Step, stepsOf } from "../steps.ts";
import type { Store } from "../store/store.ts";
import { type Choice, makePlan, type Plan } from "../undo/plan.ts";
import {
  changesState,
  findCommit,
  type GitPlan,
  type GitRecord,
  HEAD,
  INDEX,
  OPERATION,
  type RepositoryChange,
  STASH,
  TAGS,
  removeLines,
  toLines,
} from "./change.ts";
import { listKeys, movesHead } from "./compare.ts";
import { findKept } from "./kept.ts";
import { Rehearsal } from "./rehearsal.ts";
import { describeActions, describeKept, listFirst } from "./wording.ts";

/** A list with a git part. */
interface Call {
  git: GitRecord;
  /** The steps that go with git's part, or not at all. */
  tied: Set<Step>;
  /** Why it stays. Empty if the plan has no need to say. */
  reason?: string | undefined;
}

/** By root. A text says why the repository can't be changed. */
type Rehearsals = Map<string, Rehearsal | string>;

const quoteWords = ({ words }: GitRecord): string => words.join(", ");
const alsoDuring = (command: string = ""): string => `was also changed while \`${command}\` ran`;

/** A file's revert takes along what is staged of that file, and nothing else of git. */
function narrowToFiles(git: GitRecord, steps: readonly Step[], only: readonly string[]): Call {
  const paths = git.paths.filter((path) => only.includes(path));
  const own = steps.filter(({ path }) => paths.includes(path));
  const narrowed = { ...git, paths, lasting: [], mixed: [] };
  if (
    paths.length === 0 ||
    git.during !== undefined ||
    git.changes.some((change) => change.obstacle ?? listKeys(change).some((key) => !key.startsWith(INDEX)))
  )
    return {
      git: narrowed,
      tied: new Set(git.during === undefined ? [] : own),
      reason: paths.length > 0 ? "only /undo takes that back, as a whole" : "",
    };
  const changes = git.changes.map((change) => {
    const isWanted = (path: string): boolean => paths.includes(join(change.root, path));
    const narrow = ({ values, taken }: RepositoryChange["before"]): RepositoryChange["before"] => ({
      values: Object.fromEntries(
        Object.entries(values).filter(([key]) => !key.startsWith(INDEX) || isWanted(key.slice(INDEX.length))),
      ),
      commits: [],
      taken: taken?.filter(({ path }) => isWanted(path)),
    });
    return { ...change, before: narrow(change.before), after: narrow(change.after) };
  });
  return { git: { ...narrowed, changes }, tied: new Set(own) };
}

function readCall(
  store: Store,
  git: GitRecord,
  steps: readonly Step[],
  { only, chosen = [], unticked = [] }: Choice,
): Call {
  if (only) return narrowToFiles(git, steps, only);
  const [paths, mixed] = [new Set(git.paths), new Set(git.mixed)];
  const [chosenPaths, untickedPaths] = [new Set(chosen), new Set(unticked)];
  const hasState = changesState(git);
  const tied = steps.filter(({ path, during }) =>
    git.during === undefined
      ? hasState && (during === undefined || mixed.has(path))
      : during !== undefined && paths.has(path),
  );
  const call = { git, tied: new Set(tied) };
  const unchosen = tied.find(({ path, during }) => during !== undefined && !chosenPaths.has(path));
  const left = tied.find(({ path }) => untickedPaths.has(path));
  if (git.during !== undefined && (unchosen ?? !chosenPaths.has(join(store.root, ".git")))) {
    const isWanted = [...tied.map(({ path }) => path), join(store.root, ".git")].some((path) => chosenPaths.has(path));
    return { ...call, reason: isWanted ? "it goes back only together with all its files" : "" };
  }
  if (unchosen) return { ...call, reason: `${relative(store.root, unchosen.path)} ${alsoDuring(unchosen.during)}` };
  return { ...call, reason: left && `you keep ${relative(store.root, left.path)}` };
}

/** git keeps no note of a tag's push. So a tag stays if the same call or a later one has pushed anything. */
async function keepPushedTags(calls: readonly Call[], readAll: () => Promise<RecordList[]>): Promise<void> {
  const tagging = calls.filter(({ git }) =>
    git.changes.some((change) => listKeys(change).some((key) => key.startsWith(TAGS) && change.before.values[key])),
  );
  const records = tagging.length > 0 ? (await readAll()).flatMap(({ git }) => git ?? []).reverse() : [];
  const lastPush = records.findLastIndex(({ lasting }) => lasting.some((what) => what.startsWith("the push")));
  const ids = new Set(records.slice(0, lastPush + 1).map(({ id }) => id));
  for (const call of tagging) if (ids.has(call.git.id)) call.reason ??= "the tag may have been pushed";
}

/** What comes after a call that stays must stay too, where that call builds on it. */
class Holds {
  private readonly paths = new Set<string>();
  private readonly roots = new Set<string>();

  add({ git, tied }: Call, onlyTied: boolean): void {
    for (const path of [...(onlyTied ? [] : git.paths), ...Array.from(tied, ({ path }) => path)]) this.paths.add(path);
    for (const { root, before, after, obstacle } of onlyTied || git.during !== undefined ? [] : git.changes)
      if (movesHead(before.values, after.values) || (obstacle && !(HEAD in before.values))) this.roots.add(root);
  }

  holdsCall({ git, tied }: Call): boolean {
    return (
      git.changes.some((change) => this.roots.has(change.root) && listKeys(change).length > 0) ||
      [...git.paths, ...Array.from(tied, ({ path }) => path)].some((path) => this.has(path))
    );
  }

  /** A renamed file stays under both its names, or its content would be in neither place. */
  listHeld(steps: readonly Step[]): Step[] {
    for (const { path, from } of steps)
      if (from !== undefined && (this.has(path) || this.has(from))) this.paths.add(path).add(from);
    return steps.filter(({ path }) => this.has(path));
  }

  private has(path: string): boolean {
    return this.paths.has(path) || [...this.roots].some((root) => isInside(root, path));
  }
}

async function findObstacle({ changes }: GitRecord, rehearsals: Rehearsals): Promise<string | undefined> {
  for (const change of changes.filter((one) => one.obstacle ?? listKeys(one).length > 0)) {
    const rehearsal = rehearsals.get(change.root);
    const obstacle =
      change.obstacle ?? (typeof rehearsal === "object" ? await rehearsal.findObstacle(change) : rehearsal);
    if (obstacle) return obstacle;
  }
  return undefined;
}

/** Goes through the lists in order. Notes why a call stays, and gives the steps that do. */
async function rehearse(
  lists: readonly RecordList[],
  calls: Map<RecordList, Call>,
  rehearsals: Rehearsals,
  isRevert: boolean,
): Promise<Set<Step>> {
  const [holds, held] = [new Holds(), new Set<Step>()];
  const open = new Map([...rehearsals].filter((entry): entry is [string, Rehearsal] => typeof entry[1] === "object"));
  for (const rehearsal of open.values()) rehearsal.restart();
  for (const list of lists) {
    const call = calls.get(list);
    if (call) {
      const isHeld = changesState(call.git) && holds.holdsCall(call);
      call.reason ??= isHeld ? "another call that stays builds on it" : await findObstacle(call.git, rehearsals);
      if (call.reason !== undefined) holds.add(call, isRevert);
      else for (const change of call.git.changes) open.get(change.root)?.make(change);
    }
    for (const step of holds.listHeld(list.steps)) held.add(step);
  }
  return held;
}

/** Two calls that put something aside and bring it back, as `git stash` and `git stash pop` do, go or stay together. */
function isPair(one: Call, other: Call): boolean {
  const listAsides = ({ git }: Call): string[] =>
    git.changes.flatMap((change) =>
      listKeys(change).flatMap((key) =>
        key === HEAD || key === STASH || key.startsWith(OPERATION) ? change.root + key : [],
      ),
    );
  const asides = new Set(listAsides(one));
  return one.git.during === undefined && listAsides(other).some((key) => asides.has(key));
}

/** A file of which git would lose a version with lines that are nowhere else, and that no call wrote. */
async function findLoss(
  store: Store,
  change: RepositoryChange,
  { repository }: Rehearsal,
  steps: readonly Step[],
  plan: Plan,
): Promise<string | undefined> {
  const stepsByPath = Map.groupBy(steps, ({ path }) => path);
  const planned = new Map(plan.steps.map(({ path, after }) => [path, after]));
  for (const { path: inner, blob, base, stamp } of change.before.taken ?? []) {
    const path = join(change.root, inner);
    const stats = statFile(path);
    if (stats && stampOf(stats) === stamp) continue;
    const [own, current] = [stepsByPath.get(path) ?? [], readState(path, (content) => store.saveBlob(content))];
    const states = [current, planned.get(path), ...own.flatMap(({ before, after }) => [before, after])];
    if (current?.blob === blob || planned.get(path)?.blob === blob) continue;
    const [stored, inGit] = await Promise.all([
      store.readBlobs(states.flatMap((state) => (state && !state.isUnstored ? state.blob : []))),
      repository.readBlobs([blob, base]),
    ]);
    const linesOf = (state: FileState | undefined): string[] => toLines(stored.get(state?.blob ?? ""));
    const byCalls = own.flatMap(({ before, after }) => removeLines(linesOf(before), linesOf(after)));
    const lines = removeLines(toLines(inGit.get(blob)), byCalls);
    const holders = [linesOf(current), linesOf(planned.get(path)), toLines(inGit.get(base ?? ""))];
    const [first = [], ...others] = holders.map((holder) => removeLines(lines, holder));
    const missing = others.map((one) => new Set(one));
    if (first.some((line) => line.trim() && missing.every((one) => one.has(line)))) return path;
  }
  return undefined;
}

/** Why a call that git allows can't be whole after all. */
async function checkFiles(
  store: Store,
  { git, tied }: Call,
  rehearsals: Rehearsals,
  steps: readonly Step[],
  plan: Plan,
): Promise<string | undefined> {
  // What git staged or committed may be an earlier call's edit.
  const paths = new Set([...Array.from(tied, ({ path }) => path), ...(changesState(git) ? git.paths : [])]);
  const left = [...plan.conflicts, ...plan.optional.filter(({ during }) => during === undefined)].find(({ path }) =>
    paths.has(path),
  );
  const during = plan.optional.find(({ path }) => path === left?.path)?.during;
  if (left) return `${relative(store.root, left.path)} ${during === undefined ? left.reason : alsoDuring(during)}`;
  for (const change of git.changes) {
    const rehearsal = rehearsals.get(change.root);
    const lost = typeof rehearsal === "object" ? await findLoss(store, change, rehearsal, steps, plan) : undefined;
    if (lost) return `it has lines of ${relative(store.root, lost)} that are no longer anywhere else`;
  }
  return undefined;
}

async function rewritesBranch({ repository }: Rehearsal, { before, after }: RepositoryChange): Promise<boolean> {
  const [from, to] = [[findCommit(before.values)], [findCommit(after.values)]];
  return (
    before.values[HEAD] === after.values[HEAD] &&
    (await repository.listCommits(from, to)).length > 0 &&
    (await repository.listCommits(to, from)).length > 0
  );
}

async function sumUp(store: Store, calls: readonly Call[], rehearsals: Rehearsals): Promise<GitPlan> {
  const [changes, actions]: [RepositoryChange[], string[]] = [[], []];
  // Where commits replace others, as in a rebase, the steps alone read the same in both directions.
  let isRewrite = false;
  for (const [root, rehearsal] of rehearsals) {
    const change = typeof rehearsal === "object" && (await rehearsal.sumUp());
    if (!change) continue;
    changes.push(change);
    isRewrite ||= await rewritesBranch(rehearsal, change);
    const place = root === store.root ? "" : ` in ${relative(store.root, root)}`;
    actions.push(...(await describeActions(rehearsal.repository, change)).map((action) => action + place));
  }
  const isMade = ({ git, reason }: Call): boolean => reason === undefined && changesState(git);
  const gather = (field: "words" | "paths"): string[] => [
    ...new Set(calls.filter(isMade).flatMap(({ git }) => git[field])),
  ];
  const staying = calls.filter(({ git, reason }) => reason && changesState(git));
  const notes = [
    ...Array.from(
      Map.groupBy(staying, ({ reason }) => reason),
      ([reason, own]) =>
        `leave    git (${listFirst(
          own.map(({ git }) => quoteWords(git)),
          "; ",
        )}): ${reason}`,
    ),
    ...calls
      .flatMap(({ git }) => (git.during === undefined ? git.lasting : []))
      .map((what) => `leave    ${what}: no undo takes that back`),
  ];
  const [words, isReversed] = [gather("words"), calls.filter(isMade).every(({ git }) => git.isReversed)];
  if (isRewrite) actions.unshift(`${isReversed ? "go back to before" : "do again"}: ${listFirst(words, "; ")}`);
  const record = { id: randomUUID(), changes, words, lasting: [], paths: gather("paths"), mixed: [], isReversed };
  const left = calls.flatMap((call) => (isMade(call) ? [] : call.git.id));
  return { record: changes.length > 0 ? record : undefined, actions, notes: [...new Set(notes)], left };
}

/** Adds to a plan the steps that stay with git, and what git did during a command. */
function nameHeld(store: Store, plan: Plan, held: readonly Step[], calls: readonly Call[], choice: Choice): Plan {
  const chosen = new Set(choice.only ?? choice.chosen);
  const optional = new Map(plan.optional.map((one) => [one.path, one]));
  function offer(path: string, during: string | undefined, more: string = ""): void {
    if (during !== undefined && !choice.only && !chosen.has(path) && !optional.has(path))
      optional.set(path, { path, during, reason: `changed while \`${during}\` ran${more}` });
  }
  for (const { path, during } of held) offer(path, during);
  for (const { git } of calls) offer(join(store.root, ".git"), git.during, ` (${quoteWords(git)})`);
  const listed = new Set([...plan.steps, ...plan.conflicts, ...optional.values()].map(({ path }) => path));
  for (const path of choice.unticked ?? []) listed.add(path);
  const kept = [...joinByPath(held).keys()].flatMap((path) =>
    listed.has(path) ? [] : { path, reason: "stays with git" },
  );
  return { ...plan, optional: [...optional.values()], conflicts: [...plan.conflicts, ...kept] };
}

/** `pushed` are files that stay unless they are chosen. */
async function planCalls(
  store: Store,
  lists: readonly RecordList[],
  choice: Choice,
  readAll: () => Promise<RecordList[]>,
  pushed: readonly string[] = [],
): Promise<Plan> {
  async function planFiles(steps: readonly Step[], unticked: readonly string[] = []): Promise<Plan> {
    const plan = await makePlan(store, steps, { ...choice, unticked: [...unticked, ...pushed] });
    return {
      ...plan,
      optional: [
        ...plan.optional,
        ...pushed.map((path) => ({ path, reason: "has a change that was committed and pushed" })),
      ],
    };
  }
  const calls = new Map(
    lists.flatMap((list) => (list.git ? [[list, readCall(store, list.git, list.steps, choice)] as const] : [])),
  );
  if (calls.size === 0) return planFiles(stepsOf(lists), choice.unticked);
  const all = [...calls.values()];
  await keepPushedTags(all, readAll);
  const rehearsals: Rehearsals = new Map();
  for (const [root, changes] of Map.groupBy(
    all.flatMap(({ git }) => git.changes),
    (change) => change.root,
  ))
    rehearsals.set(root, (await Rehearsal.open(root, changes).catch(messageOf)) ?? "the repository is gone");

  // Each round that finds another call which must stay changes what the others can do.
  for (;;) {
    const held = await rehearse(lists, calls, rehearsals, choice.only !== undefined);
    const steps = stepsOf(lists).filter((step) => !held.has(step));
    // A file's revert is refused whole.
    const unticked = choice.only && held.size > 0 ? choice.only : choice.unticked;
    const plan = await planFiles(steps, unticked);
    const going = all.filter(({ reason }) => reason === undefined);
    for (const call of going) {
      const isPaired = all.some((other) => other.reason !== undefined && isPair(other, call));
      call.reason = isPaired
        ? "it belongs with another call that stays"
        : await checkFiles(store, call, rehearsals, steps, plan);
      if (call.reason !== undefined) break;
    }
    if (going.some(({ reason }) => reason !== undefined)) continue;

    return { ...nameHeld(store, plan, [...held], all, choice), git: await sumUp(store, all, rehearsals) };
  }
}

/** `readAll` gives the lists of all the branch's calls, the latest first. */
export async function planWithGit(
  store: Store,
  lists: readonly RecordList[],
  choice: Choice,
  readAll: () => Promise<RecordList[]> = () => Promise.resolve([...lists]),
): Promise<Plan> {
  const [chosen, pushed] = [new Set(choice.only ?? choice.chosen), [] as string[]];
  for (;;) {
    const plan = await planCalls(store, lists, choice, readAll, pushed);
    // A broken repository must not keep the files from coming back.
    const kept = await findKept(store, lists, plan.steps, plan.git?.record?.changes ?? []).catch(() => undefined);
    if (!kept) return plan;
    const [unchosen, notes] = [kept.pushed.filter((path) => !chosen.has(path)), describeKept(store.root, kept)];
    const { git = { record: undefined, actions: [], notes: [], left: [] } } = plan;
    if (unchosen.length === 0)
      return notes.length > 0 ? { ...plan, git: { ...git, notes: [...git.notes, ...notes] } } : plan;
    for (const path of unchosen) pushed.push(path);
  }
}
