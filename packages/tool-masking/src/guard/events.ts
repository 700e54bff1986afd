import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import {
  emit,
  TOOLSET_CHANGED_CHANNEL,
  TOOLSET_RESTORED_CHANNEL,
  type ToolsetChangedEvent,
} from "@pi-consort/contracts";
import type { ToolsetSpec } from "../types.ts";

type ToolsetChannel = typeof TOOLSET_CHANGED_CHANNEL | typeof TOOLSET_RESTORED_CHANNEL;

interface Update {
  enabled: boolean;
  evenIfSame: boolean;
  /** Whether the state was read from the branch, and is no default. */
  isStored: boolean;
}

/** Tells listeners of each toolset's state: `restored` the first time, then `changed` whenever it differs. */
export class ToolsetEvents {
  private readonly emitted = new Map<string, boolean>();
  private readonly queue: [ToolsetChannel, ToolsetChangedEvent][] = [];
  private isFlushing = false;

  reset(): void {
    this.emitted.clear();
  }

  add(pi: ExtensionAPI, spec: ToolsetSpec, { enabled, evenIfSame, isStored }: Update): void {
    const { id } = spec;
    const emitted = this.emitted.get(id);
    if (emitted === enabled && !evenIfSame) return;
    this.emitted.set(id, enabled);
    const registered = new Set(spec.emitMemberEvents ? pi.getAllTools().map(({ name }) => name) : []);
    const members = [...spec.names].filter((name) => registered.has(name));
    const events = [{ id, enabled }, ...members.map((member) => ({ id, enabled, member }))];
    if (emitted === undefined) {
      for (const event of events) this.queue.push([TOOLSET_RESTORED_CHANNEL, event]);
      // Listeners written for pi-tool-masking learn a default from `changed`.
      if (isStored) return;
    }
    for (const event of events) this.queue.push([TOOLSET_CHANGED_CHANNEL, { ...event }]);
  }

  /** A listener may switch a toolset. Its events queue behind these, so that the last event is always the true state. */
  flush(pi: ExtensionAPI): void {
    if (this.isFlushing) return;
    this.isFlushing = true;
    try {
      for (const [channel, event] of this.queue) emit(pi.events, channel, event);
    } finally {
      this.queue.length = 0;
      this.isFlushing = false;
    }
  }
}
