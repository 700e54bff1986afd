import type { CallChangeEvent, CallStatusEvent } from "@pi-consort/contracts";
import { type CallFacts, describeCall, ENDINGS } from "./call.ts";
import { hasOwnWork, mergeChangedFiles, readChangedFiles } from "./changes/changed-files.ts";
import { describeTurnFiles, readTurnFiles, type TurnFiles } from "./changes/of-turn.ts";
import { markSummary, UndoneTurns, type UndoState } from "./changes/undone.ts";
import { asNumber, asText, readResult } from "./content.ts";
import type { CallItem, Item, NoticeItem } from "./items.ts";
import { createNotice, itemsOfMessage, messageOfEntry, readNestedCalls } from "./messages.ts";
import { dropsFailedAnswer } from "./pi-workarounds/retries.ts";
import { isRecord } from "./record.ts";
import {
  CALL_FILES_ENTRY,
  CALL_STATUS_ENTRY,
  COMPACTION_FAILED_ENTRY,
  MID_RUN_ENTRY,
  OVERWRITE_ENTRY,
  readOverwrite,
  REWRITTEN_ENTRY,
  TURN_FILES_ENTRY,
} from "./records.ts";
import { isStopEntry } from "./runs.ts";

/** One of Pi's events, or a payload of our channels under a type of its own. */
export type TranscriptEvent =
  | { type: string }
  | ({ type: "call_status" } & CallStatusEvent)
  | ({ type: "call_change" } & CallChangeEvent);

/** `index` is undefined for a nested call. Pi stores no result of those, so `items` has them only in brief, in `calls`. */
export type ItemListener = (item: Item, index: number | undefined) => void;

interface TrackedCall extends CallFacts {
  index?: number;
  /** For a nested call, the model's own call that led to it. */
  outermost?: TrackedCall;
  nested?: Map<string, CallFacts>;
}

type Fields = Record<string, unknown>;

/** Pi records this many of a script's calls. As many again are kept of those that were denied. */
const MAX_NESTED_CALLS = 256;
const STOPPED_COMPACTION = "Stopped. The conversation is not compacted.";

/** One branch of a session, as a list of items. Stored entries and live events go through the same code. */
export class Transcript {
  readonly items: Item[] = [];
  /** How many of the model's messages it holds. */
  answers = 0;
  private readonly listener: ItemListener | undefined;
  /** Some providers number each message's calls from zero, so an id may stand for many. The latest is last. */
  private readonly calls = new Map<unknown, TrackedCall[]>();
  private readonly openCalls = new Set<TrackedCall>();
  /** Described when a step is over, so that a replayed call is described once. */
  private readonly changed = new Set<TrackedCall | number>();
  private lastAnswerFailed = false;
  /** Pi has dropped a failed answer, and has no other yet. */
  private awaitsRetry = false;
  /** The time of the latest message that the user sent into a run. */
  private midRunAt: number | undefined;
  private readonly undone = new UndoneTurns();
  /** By a turn's id, what brings its calls and its summary up to date after an undo or a redo. */
  private readonly markers = new Map<string, ((state: UndoState) => void)[]>();

  constructor(listener?: ItemListener) {
    this.listener = listener;
  }

  /** Takes the next entries of the branch. */
  read(entries: Iterable<unknown>): void {
    for (const entry of entries) if (isRecord(entry)) this.readEntry(entry);
    this.publish();
  }

  /** Takes an event. Whoever also reads the entries passes on only the events of calls. */
  follow(event: TranscriptEvent): void {
    const fields: Fields = { ...event };
    if (event.type === "message_end" && isRecord(fields.message)) this.readMessage(fields.message);
    else if (event.type === "entry_appended" && isRecord(fields.entry)) this.readEntry(fields.entry);
    else if (event.type === "compaction_end" && fields.result) this.readEntry({ type: "compaction" });
    else if (event.type === "agent_settled") this.endRun();
    else if ("toolCallId" in event) this.followCall(fields);
    this.publish();
  }

  /** Says that nothing runs any more, so that the calls still open are stopped. A result may yet correct that. */
  settle(): void {
    this.follow({ type: "agent_settled" });
  }

  /** For a reader who came too late to see the open calls start. */
  assumeStarted(): void {
    for (const call of this.openCalls) if (call.startedAt === undefined) this.update(call, { startedAt: Date.now() });
    this.publish();
  }

  /** The places in `items` of the calls with an id. */
  indexesOf(callId: string): number[] {
    return this.calls.get(callId)?.flatMap(({ index }) => index ?? []) ?? [];
  }

  callAt(index: number | undefined): CallItem | undefined {
    const item = index === undefined ? undefined : this.items[index];
    return item?.type === "call" ? item : undefined;
  }

  private readEntry(entry: Fields): void {
    for (const turn of this.undone.read(entry))
      for (const mark of this.markers.get(turn) ?? []) mark(this.undone.stateOf(turn));
    const message = messageOfEntry(entry);
    if (message) return this.readMessage({ timestamp: readTime(entry), ...message });
    if (dropsFailedAnswer(entry) && this.lastAnswerFailed) {
      this.lastAnswerFailed = false;
      this.awaitsRetry = true;
      this.append(createNotice("retry"));
    }
    if (entry.type !== "custom" || !isRecord(entry.data)) return;
    if (isStopEntry(entry)) return this.addStop(entry.data.during === "compaction" ? STOPPED_COMPACTION : undefined);
    if (entry.customType === MID_RUN_ENTRY) this.midRunAt = asNumber(entry.data.timestamp);
    if (entry.customType === TURN_FILES_ENTRY) return this.addTurnFiles(entry.data);
    if (entry.customType === COMPACTION_FAILED_ENTRY) {
      this.withdrawRetry();
      return this.append({ type: "notice", kind: "compaction-failed", text: asText(entry.data.error) });
    }
    const { toolCallId, status, outermostId, toolName, args } = entry.data;
    const call = this.calls.get(toolCallId)?.at(-1);
    if (entry.customType === CALL_FILES_ENTRY) return this.addCallFiles(call, entry.data);
    // An older tool-display may store its own diff beside ours, and gets two writes in one batch wrong.
    if (call?.overwrite && "diff" in entry.data) return;
    if (entry.customType === OVERWRITE_ENTRY) this.update(call, { overwrite: readOverwrite(entry.data) });
    else if (entry.customType === REWRITTEN_ENTRY) this.update(call, { wasRewritten: true });
    else if (entry.customType === CALL_STATUS_ENTRY) {
      const endedAs = ENDINGS.find((one) => one === status);
      const outermost = this.calls.get(outermostId)?.at(-1);
      const id = asText(toolCallId);
      if (outermost)
        this.nest(
          outermost,
          Object.assign(outermost.nested?.get(id) ?? { id, name: asText(toolName), args }, { endedAs }),
        );
      else this.update(call, { endedAs });
    }
  }

  private endRun(): void {
    this.abandonOpenCalls();
    if (this.awaitsRetry) this.addStop();
  }

  /** The next item takes the place of the promise to try again, which Pi has not kept. */
  private withdrawRetry(): void {
    if (this.awaitsRetry && this.lastNotice === "retry") this.items.pop();
    this.awaitsRetry = false;
  }

  private addStop(text?: string): void {
    this.withdrawRetry();
    if (this.lastNotice === "stopped" && text === undefined) return;
    this.append({ ...createNotice("stopped"), ...(text && { text }) });
  }

  private get lastNotice(): NoticeItem["kind"] | undefined {
    const last = this.items.at(-1);
    return last?.type === "notice" ? last.kind : undefined;
  }

  private addTurnFiles(data: Fields): void {
    const [files, turn, index] = [readTurnFiles(data), this.undone.turnOf(data), this.items.length];
    if (!files) return;
    this.append(createSummary(files, turn, this.undone.stateOf(turn)));
    this.onUndo(turn, (state) => {
      this.items[index] = createSummary(files, turn, state);
      this.changed.add(index);
    });
  }

  private addCallFiles(call: TrackedCall | undefined, data: Fields): void {
    const changed = readChangedFiles(data);
    if (!call) return;
    if (changed) this.update(call, { changedFiles: mergeChangedFiles(call.changedFiles, changed) });
    // The entry of an edit or a write lists nothing.
    if (call.turn !== undefined || (changed && !hasOwnWork(changed))) return;
    this.update(call, { turn: this.undone.turnOf(data) });
    this.onUndo(call.turn, (state) => this.update(call, state));
  }

  private onUndo(turn: string | undefined, mark: (state: UndoState) => void): void {
    if (turn !== undefined) this.markers.set(turn, [...(this.markers.get(turn) ?? []), mark]);
  }

  private readMessage(message: Fields): void {
    const { role, stopReason } = message;
    if (role === "toolResult") return this.finish(this.calls.get(message.toolCallId)?.at(-1), message, message);
    const isMidRun = this.midRunAt !== undefined && message.timestamp === this.midRunAt;
    if (role === "user" && !isMidRun) this.endRun();
    if (role === "assistant" || role === "user") {
      this.abandonOpenCalls();
      this.awaitsRetry = false;
      this.lastAnswerFailed = stopReason === "error" || stopReason === "length";
    }
    if (role === "assistant") this.answers++;
    for (const item of itemsOfMessage(message)) {
      if (item.type === "user" && isMidRun) item.isMidRun = true;
      if (item.type !== "call") {
        this.append(item);
        continue;
      }
      const { id, name, args, at } = item;
      const wouldBeTimed = typeof message.durationMs === "number";
      this.track({ id, name, args, at, wouldBeTimed, index: this.items.push(item) - 1 });
    }
    if (stopReason === "aborted" || stopReason === "error") this.abandonOpenCalls();
  }

  private followCall(event: Fields): void {
    const { type, toolCallId, status } = event;
    const parent = this.calls.get(event.parentToolCallId)?.at(-1);
    if (type === "tool_execution_start" && parent && !this.calls.has(toolCallId)) {
      const outermost = parent.outermost ?? parent;
      const call = {
        id: asText(toolCallId),
        name: asText(event.toolName),
        args: event.args,
        wouldBeTimed: true,
        outermost,
      };
      this.track(call);
      this.nest(outermost, call);
    }
    const call = this.calls.get(toolCallId)?.at(-1);
    if (!call || call.result) return;
    if (type === "tool_execution_update") {
      const partialResult = readResult(event.partialResult, false);
      this.update(call, { partialResult, startedAt: call.startedAt ?? Date.now() });
    } else if (type === "tool_execution_end") this.finish(call, event.result, { timestamp: Date.now(), ...event });
    else if (type === "call_change") {
      const expectedOverwrite = event.isNewFile ? undefined : readOverwrite(event);
      // No entry will say what became of a nested call.
      this.update(call, { expectedOverwrite, ...(call.outermost && { overwrite: expectedOverwrite }) });
    } else if (type === "call_status" && status === "denied") this.update(call, { endedAs: status });
    else if (type === "call_status") {
      // The time that it waited is no part of how long it has run.
      const startedAt = call.partialResult ? call.startedAt : Date.now();
      this.update(call, { isHeld: status === "waiting", startedAt });
    }
  }

  private finish(call: TrackedCall | undefined, result: unknown, { isError, durationMs, timestamp }: Fields): void {
    if (!call) return;
    this.readNested(call, readNestedCalls(result));
    this.update(call, {
      result: readResult(result, isError),
      partialResult: undefined,
      durationMs: asNumber(durationMs),
      endedAt: asNumber(timestamp),
    });
    this.openCalls.delete(call);
    if (call.outermost) this.calls.delete(call.id);
  }

  /** Pi's record takes the place of what was seen live, so that a script reads the same after a resume. */
  private readNested(outermost: TrackedCall, records: CallFacts[]): void {
    if (records.length === 0) return;
    const seen = outermost.nested ?? new Map<string, CallFacts>();
    outermost.nested = new Map();
    // Each counts as having run, since an entry of ours says so if it did not.
    for (const record of records) {
      const { endedAs, args } = seen.get(record.id) ?? {};
      this.nest(outermost, { ...record, args: record.args ?? args, endedAs, isAbandoned: true, durationMs: 0 });
    }
    for (const call of seen.values()) if (call.endedAs && !outermost.nested.has(call.id)) this.nest(outermost, call);
  }

  private nest(outermost: TrackedCall, call: CallFacts): void {
    const nested = (outermost.nested ??= new Map<string, CallFacts>());
    if (nested.size < MAX_NESTED_CALLS * (call.endedAs ? 2 : 1)) nested.set(call.id, call);
    this.changed.add(outermost);
  }

  private abandonOpenCalls(): void {
    for (const call of this.openCalls) this.update(call, { isAbandoned: true });
    this.openCalls.clear();
  }

  private append(item: Item): void {
    this.changed.add(this.items.push(item) - 1);
  }

  private track(call: TrackedCall): void {
    const sameId = this.calls.get(call.id);
    if (sameId) sameId.push(call);
    else this.calls.set(call.id, [call]);
    this.openCalls.add(call);
    this.changed.add(call);
  }

  private update(call: TrackedCall | undefined, facts: Partial<CallFacts>): void {
    if (call) this.changed.add(Object.assign(call, facts));
    if (call?.outermost) this.changed.add(call.outermost);
  }

  private publish(): void {
    const changed = [...this.changed];
    this.changed.clear();
    for (const one of changed) {
      const [item, index] = typeof one === "number" ? [this.items[one], one] : [describeCall(one), one.index];
      if (item && index !== undefined) this.items[index] = item;
      if (item) this.listener?.(item, index);
    }
  }
}

function createSummary(files: TurnFiles, turn: string | undefined, state: UndoState): NoticeItem {
  return { type: "notice", kind: "changes", text: markSummary(describeTurnFiles(files), state), turn, ...state };
}

/** Only an extension's message needs its entry's time: the others have their own, and a notice has none when live. */
function readTime({ type, timestamp }: Fields): number | undefined {
  return type === "custom_message" ? Date.parse(asText(timestamp)) || undefined : undefined;
}
