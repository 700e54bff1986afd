// Keeps one stream of updates open, and notices when it has died without a word.
import { createParser } from "eventsource-parser";
import { HEARTBEAT_MS } from "../../protocol/status.ts";
import type { SessionSummary, Update } from "../../protocol/transcript.ts";
import type { Trouble } from "./state.ts";

const RETRY_MS = 1000;
const RECONNECT_AFTER_MS = 2.5 * HEARTBEAT_MS;
const SILENT_AFTER_MS = 4 * HEARTBEAT_MS;
/** The Pi that serves the address has lost the one that was asked for. */
const [BAD_GATEWAY, GONE] = [502, 410];

/** The way to one Pi's routes: by the key in the address, or with a device's credential. */
export interface Server {
  /** Tells one Pi from another at the same address, so that the reader keeps a place in each. */
  id?: string;
  request(path: string, init?: RequestInit): Promise<Response>;
  /** What the reader can do once Pi has closed the page, or has stopped responding. */
  advice: { closed: string; silent: string };
}

export interface Listener {
  /** The stream's route, as of now. */
  path(): string;
  onUpdate(update: Update): void;
  /** A tab in the background gets only this. */
  onSummary(summary: SessionSummary): void;
  onTrouble(trouble: Trouble): void;
}

export class Follower {
  private readonly server: Server;
  private readonly listener: Listener;
  private readonly stopped = new AbortController();
  private attempt = new AbortController();
  private heardAt = Date.now();
  /** It stays so until Pi is heard again. */
  private isSilent = false;
  private timer: number | undefined;

  constructor(server: Server, listener: Listener) {
    this.server = server;
    this.listener = listener;
    const resume = (): void => {
      // What the page shows may be hours old, and the time asleep says nothing about Pi.
      if (!document.hidden && !this.isSilent && this.isOverdue()) listener.onTrouble({ connection: "connecting" });
      this.heardAt = Date.now();
      this.connect();
    };
    document.addEventListener("visibilitychange", resume, { signal: this.stopped.signal });
    for (const type of ["online", "offline"]) addEventListener(type, resume, { signal: this.stopped.signal });
    this.connect();
  }

  connect(): void {
    this.attempt.abort();
    if (this.stopped.signal.aborted) return;
    const { signal } = (this.attempt = new AbortController());
    this.giveUpIn(RECONNECT_AFTER_MS);
    // A browser gives a site six connections, so a tab in the background lets its one go.
    (document.hidden ? this.poll(signal) : this.stream(signal)).catch(() => signal.aborted || this.retry());
  }

  stop(): void {
    this.stopped.abort();
    this.attempt.abort();
    clearTimeout(this.timer);
  }

  private async poll(signal: AbortSignal): Promise<void> {
    const response = await this.server.request("status", { signal });
    if (!response.ok) return this.onRefusal(response, signal);
    const summary = (await response.json()) as SessionSummary;
    if (signal.aborted) return;
    this.hear();
    this.listener.onSummary(summary);
    this.schedule(() => this.connect(), HEARTBEAT_MS);
  }

  private async stream(signal: AbortSignal): Promise<void> {
    // Otherwise Firefox holds the request back while another one, such as the last page's, has the same address.
    const response = await this.server.request(this.listener.path(), { signal, cache: "no-store" });
    if (!response.ok || !response.body) return this.onRefusal(response, signal);
    const parser = createParser({ onEvent: ({ data }) => signal.aborted || this.onUpdate(JSON.parse(data) as Update) });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let hasHeard = false;
    for (let chunk = await reader.read(); !chunk.done && !signal.aborted; chunk = await reader.read()) {
      hasHeard = true;
      this.hear();
      this.giveUpIn(RECONNECT_AFTER_MS);
      parser.feed(chunk.value);
    }
    if (signal.aborted) return;
    // Pi ends a paired page's stream when it moves to another session.
    if (hasHeard) this.schedule(() => this.connect(), RETRY_MS / 10);
    else this.retry();
  }

  private onUpdate(update: Update): void {
    if (update.closed) this.stop();
    this.listener.onUpdate(update);
  }

  private async onRefusal(response: Response, signal: AbortSignal): Promise<void> {
    const { status, headers } = response;
    const refusal = await response.text();
    if (signal.aborted) return;
    // A tunnel answers with a page of its own when Pi is gone.
    if (status === BAD_GATEWAY || !headers.get("Content-Type")?.startsWith("text/plain")) return this.retry();
    this.listener.onTrouble({ connection: status === GONE ? "silent" : "refused", refusal });
    this.schedule(() => this.connect(), 3 * RETRY_MS);
  }

  private retry(afterMs = RETRY_MS): void {
    const isOffline = !navigator.onLine;
    this.isSilent ||= !isOffline && this.isOverdue();
    this.listener.onTrouble({ connection: this.isSilent ? "silent" : "lost", isOffline });
    this.schedule(() => this.connect(), afterMs);
  }

  private hear(): void {
    this.heardAt = Date.now();
    this.isSilent = false;
  }

  private giveUpIn(ms: number): void {
    this.schedule(() => this.retry(0), ms);
  }

  private isOverdue(): boolean {
    return Date.now() - this.heardAt > SILENT_AFTER_MS;
  }

  private schedule(action: () => void, ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
