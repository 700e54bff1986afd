import { randomUUID } from "node:crypto";
import { isRecord } from "@pi-consort/kit/record";
import { cut, plainText, shortLine } from "@pi-consort/kit/text";
import { outcomeOf, resultText } from "../library/outcome.ts";
import { messageOfEntry, partsOf } from "../library/transcript.ts";
import type { CallResult } from "../library/types.ts";
import type { CallDetail, CallItem, Item } from "../wire.ts";

const MAX_DETAIL = 200_000;
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

export interface Entry {
  id: string;
  parentId: string | null;
}

/** A transcript that a page can follow. */
export interface Source {
  feed: Feed;
  refresh(): void | Promise<void>;
  /** What is not in the feed yet: the message that is streaming. */
  pending(): Item[];
  status(): { name?: string; busy: boolean };
}

const numberOf = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

export function itemsOf(message: Record<string, unknown>): Item[] {
  const at = numberOf(message.timestamp);
  return partsOf(message).map((part) => (part.type === "call" ? { ...part, status: "running", at } : { ...part, at }));
}

function resultOf({ content, details, isError }: Record<string, unknown>): CallResult {
  return {
    content: (Array.isArray(content) ? content.filter(isRecord) : []) as never,
    details,
    isError: isError === true,
  };
}

/** One branch as a flat list. A changed item is a new object, so that a change shows by identity. */
export class Feed {
  epoch = randomUUID();
  items: Item[] = [];
  /** How many of the model's messages have been read, ever. */
  answers = 0;
  private leaf: string | null = null;
  private readonly results = new Map<number, CallResult>();
  private readonly unfinished = new Map<unknown, number>();

  get firstPrompt(): string | undefined {
    const first = this.items.find((item) => item.type === "user");
    return first && "text" in first ? shortLine(first.text, 100) : undefined;
  }

  /** Reads the entries since the last leaf, or starts over if the branch no longer leads through it. */
  follow(leaf: string | null, entryOf: (id: string) => Entry | undefined): void {
    const fresh = new Set<Entry>();
    let id = leaf;
    for (let entry; id !== this.leaf && id && (entry = entryOf(id)) && !fresh.has(entry); id = entry.parentId)
      fresh.add(entry);
    if (id !== this.leaf && this.leaf !== null) {
      [this.epoch, this.items] = [randomUUID(), []];
      this.results.clear();
      this.unfinished.clear();
    }
    this.leaf = leaf;
    for (const entry of [...fresh].reverse()) this.read(messageOfEntry(entry));
  }

  finish(message: Record<string, unknown>): void {
    const index = this.unfinished.get(message.toolCallId);
    const call = this.callAt(index);
    if (index === undefined || !call) return;
    const result = resultOf(message);
    const { status, text } = outcomeOf(call, result);
    const times = { durationMs: numberOf(message.durationMs), endedAt: numberOf(message.timestamp) };
    this.results.set(index, result);
    this.items[index] = { ...call, status, outcome: text, tail: undefined, ...times };
  }

  progress(callId: string, partial: unknown): void {
    const index = this.unfinished.get(callId);
    const call = this.callAt(index);
    if (index === undefined || call?.status !== "running" || !isRecord(partial)) return;
    const lines = plainText(resultText(resultOf(partial)).slice(-2000))
      .trimEnd()
      .split("\n");
    this.items[index] = { ...call, tail: lines.slice(-5).join("\n") };
  }

  /** Calls that will never have a result now. */
  stopUnfinished(): void {
    for (const index of this.unfinished.values()) {
      const call = this.callAt(index);
      if (call?.status === "running")
        this.items[index] = { ...call, status: "stopped", outcome: "stopped", tail: undefined };
    }
    this.unfinished.clear();
  }

  detail(index: number): CallDetail | undefined {
    const result = this.results.get(index);
    if (!result) return undefined;
    const diff = isRecord(result.details) && typeof result.details.diff === "string" ? result.details.diff : undefined;
    const output = resultText(result);
    const images = ((result.content ?? []) as readonly { type: string; mimeType?: unknown; data?: unknown }[]).flatMap(
      ({ mimeType, data }) =>
        typeof mimeType === "string" && IMAGE_TYPE.test(mimeType) && typeof data === "string"
          ? [{ mimeType, data }]
          : [],
    );
    const omitted = Math.max(0, (diff ?? output).length - MAX_DETAIL);
    return { output: cut(output, MAX_DETAIL), diff: diff && cut(diff, MAX_DETAIL), images, omitted };
  }

  private callAt(index: number | undefined): (CallItem & Item) | undefined {
    const item = index === undefined ? undefined : this.items[index];
    return item?.type === "call" ? item : undefined;
  }

  private read(message: Record<string, unknown> | undefined): void {
    if (!message) return;
    if (message.role === "toolResult") return this.finish(message);
    if (message.role === "assistant") this.answers++;
    if (message.role === "assistant" || message.role === "user") this.stopUnfinished();
    for (const item of itemsOf(message)) {
      if (item.type === "call") this.unfinished.set(item.id, this.items.length);
      this.items.push(item);
    }
    if (message.stopReason === "aborted" || message.stopReason === "error") this.stopUnfinished();
  }
}
