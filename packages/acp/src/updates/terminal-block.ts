// Zed hides the text of a call that executes. It shows a terminal instead, which is fed through `_meta`.
import { randomUUID } from "node:crypto";
import type { ToolCallContent } from "@agentclientprotocol/sdk";
import { countLines, plainText } from "@pi-consort/session-model/text";

const GAP = "\n[some output was left out]\n";
const PROBE_LENGTH = 200;
// eslint-disable-next-line no-control-regex -- the start of an escape sequence, whose rest is yet to come
const UNFINISHED_ESCAPE = /\x1b(?:\[[0-?]*)?$/;

/** Pi reports the end of the output so far, so a long one overlaps the report before it. */
export function findNewOutput(before: string, now: string): string {
  if (now.startsWith(before)) return now.slice(before.length);
  // The final result is trimmed.
  if (before.startsWith(now)) return "";
  const probe = now.slice(0, PROBE_LENGTH);
  const known = before.trimEnd();
  for (let at = known.indexOf(probe); at >= 0; at = known.indexOf(probe, at + 1)) {
    if (!now.startsWith(known.slice(at))) continue;
    return now.slice(now.startsWith(before.slice(at)) ? before.length - at : known.length - at);
  }
  return GAP + now;
}

export class TerminalBlock {
  private readonly id = randomUUID();
  private output = "";
  private totalLines = 0;
  private readonly notes = new Set<string>();
  private hasExited = false;

  get content(): ToolCallContent {
    return { type: "terminal", terminalId: this.id };
  }

  /** Returns what opens the block, for the call's first update. */
  open(cwd: string): object {
    return { terminal_info: { terminal_id: this.id, cwd } };
  }

  /** Gives what is new of the output, and of the notes that follow it. */
  write(
    whole: string,
    totalLines: number | undefined,
    notes: string[],
    exit: { code: number | undefined } | undefined,
  ): object {
    const fresh = notes.filter((note) => note !== "" && !this.notes.has(note));
    const output = whole.replace(UNFINISHED_ESCAPE, "");
    // A carriage return stays, since a progress line redraws itself with it.
    const data = [this.takeNewOutput(output, totalLines), ...fresh].join("\n").split("\r").map(plainText).join("\r");
    for (const note of fresh) this.notes.add(note);
    const exits = exit && !this.hasExited;
    this.hasExited ||= exit !== undefined;
    return {
      ...(data && { terminal_output: { terminal_id: this.id, data } }),
      ...(exits && { terminal_exit: { terminal_id: this.id, exit_code: exit.code ?? null, signal: null } }),
    };
  }

  /** Lines that repeat overlap in many ways, so Pi's count of them decides. */
  private takeNewOutput(output: string, totalLines = countLines(output)): string {
    const [before, added] = [this.output, totalLines - this.totalLines];
    this.output = output;
    this.totalLines = Math.max(totalLines, this.totalLines);
    const found = findNewOutput(before, output);
    if (countLines(found) >= added - 1) return found;
    const lines = output.split(/(?<=\n)/);
    return (added > lines.length ? GAP : before.endsWith("\n") ? "" : "\n") + lines.slice(-added).join("");
  }
}
