import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import {
  emit,
  TOOLSET_CHANGED_CHANNEL,
  TOOLSET_RESTORED_CHANNEL,
  type ToolsetChangedEvent,
} from "@pi-consort/contracts";
import type { ToolsetSpec } from "../types.ts";

type ToolsetChannel = typeof TOOLSET_CHANGED_CHANNEL | typeof TOOLSET_RESTORED_CHANNEL;

/** Tells listeners of each toolset's state: `restored` the first time, then `changed` whenever it differs. */
export class Announcer {
  private readonly announced = new Map<string, boolean>();
  private readonly queue: [ToolsetChannel, ToolsetChangedEvent][] = [];
  private sending = false;

  reset(): void {
    this.announced.clear();
  }

  note(spec: ToolsetSpec, enabled: boolean, evenIfSame: boolean): void {
    const { id } = spec;
    const announced = this.announced.get(id);
    if (announced === enabled && !evenIfSame) return;
    const channel = announced === undefined ? TOOLSET_RESTORED_CHANNEL : TOOLSET_CHANGED_CHANNEL;
    this.announced.set(id, enabled);
    this.queue.push([channel, { id, enabled }]);
    if (spec.emitMemberEvents) for (const member of spec.names) this.queue.push([channel, { id, enabled, member }]);
  }

  /** A listener may switch a toolset. Its events queue behind these, so that the last event is always the true state. */
  send(pi: ExtensionAPI): void {
    if (this.sending) return;
    this.sending = true;
    try {
      for (const [channel, event] of this.queue) emit(pi.events, channel, event);
    } finally {
      this.queue.length = 0;
      this.sending = false;
    }
  }
}
