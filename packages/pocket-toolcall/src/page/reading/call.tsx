import { isRecord } from "@pi-consort/kit/record";
import { count, cut, plainText } from "@pi-consort/kit/text";
import { describeChangedFiles } from "@pi-consort/session-model/changes/changed-files";
import { formatDuration } from "@pi-consort/session-model/duration";
import { type ChangedFiles, isOpen } from "@pi-consort/session-model/items";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Description } from "../../library/types.ts";
import type { CallDetail, CallItem } from "../../protocol/transcript.ts";
import { registry } from "./modules.ts";

const MOST_SHOWN = 200_000;
const COLLAPSED_FILE_LINES = 4;
const MARKS = { waiting: "○", running: "…", done: "✓", failed: "✕", denied: "⊘", stopped: "■" };

export interface CallProps {
  call: CallItem;
  /** The route of its result. */
  url: string;
}

export function describeLine(call: CallItem): Description {
  const { shortCommand: command, args } = call;
  return registry.describe(command === undefined ? call : { ...call, args: { ...(args as object), command } });
}

export function Mark({ status }: Pick<CallItem, "status">): ComponentChildren {
  return (
    <span class={`mark ${status}`} role="img" aria-label={status}>
      {MARKS[status]}
    </span>
  );
}

function Arguments({ args }: { args: unknown }): ComponentChildren {
  const entries = isRecord(args) ? Object.entries(args) : [["arguments", args] as const];
  return (
    <dl>
      {entries.map(([name, value]) => (
        <>
          <dt>{plainText(name)}</dt>
          <dd>
            <pre>
              {plainText(cut(typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2), MOST_SHOWN))}
            </pre>
          </dd>
        </>
      ))}
    </dl>
  );
}

function Diff({ diff }: { diff: string }): ComponentChildren {
  const lines = plainText(diff).split("\n");
  return (
    <pre class="diff">
      {lines.map((line) =>
        line.startsWith("+") ? <ins>{line}</ins> : line.startsWith("-") ? <del>{line}</del> : <span>{line}</span>,
      )}
    </pre>
  );
}

function Files({ changed, open }: { changed: ChangedFiles; open: boolean }): ComponentChildren {
  const showsAll = open || changed.total <= COLLAPSED_FILE_LINES;
  return (
    <ul class="files" aria-label="Changed files">
      {describeChangedFiles(changed, showsAll ? changed.total : COLLAPSED_FILE_LINES - 1).map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}

function Body({ call, url }: CallProps): ComponentChildren {
  const [detail, setDetail] = useState<CallDetail | "missing">();
  const hasDetail = call.hasDiff ?? !isOpen(call.status);
  useEffect(() => {
    if (!hasDetail) return setDetail(undefined);
    fetch(url)
      .then((response) => response.json() as Promise<CallDetail>)
      .then(setDetail, () => setDetail("missing"));
  }, [url, call.status, call.outcome, hasDetail]);
  const found = typeof detail === "object" ? detail : undefined;

  return (
    <div class="body">
      {found?.diff && <Diff diff={found.diff} />}
      {call.streaming ? (
        <p class="quiet">The arguments are still arriving.</p>
      ) : (
        !found?.diff && <Arguments args={call.args} />
      )}
      {found && !found.diff && found.output && <pre class="output">{plainText(found.output)}</pre>}
      {found?.images.map(({ mimeType, data }) => (
        <img alt="The call's result" src={`data:${mimeType};base64,${data}`} />
      ))}
      {found && found.omitted > 0 && <p class="quiet">{count(found.omitted, "more character")} not shown.</p>}
      {!detail && hasDetail && <p class="quiet">Loading…</p>}
      {detail === "missing" && (
        <p class="quiet">{call.status === "stopped" ? "It has no result." : "The result could not be loaded."}</p>
      )}
    </div>
  );
}

export function Call({ call, url }: CallProps): ComponentChildren {
  const [open, setOpen] = useState(false);
  const { label, subject } = call.line ?? describeLine(call);
  return (
    <li>
      <details class="call" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <Mark status={call.status} />
          <span class="label">{label}</span> <span class="subject">{subject}</span>{" "}
          <span class={`outcome ${call.status}`}>
            {call.outcome ?? (call.status === "waiting" && !call.streaming && "waiting")}
          </span>{" "}
          {call.durationMs !== undefined && <span class="time">{formatDuration(call.durationMs)}</span>}
        </summary>
        {open && <Body call={call} url={url} />}
      </details>
      {call.tail && <pre class="tail">{call.tail}</pre>}
      {call.cut && <p class="cut">{call.cut}</p>}
      {call.changedFiles && <Files changed={call.changedFiles} open={open} />}
    </li>
  );
}
