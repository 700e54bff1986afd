// What an open call shows: its arguments and output, or its diff.
import type { FileChange } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { count, countLines, cut, plainText } from "@pi-consort/session-model/text";
import { isShellTool, pathArgument } from "@pi-consort/session-model/arguments";
import { isOpen } from "@pi-consort/session-model/items";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type CallDetail, type CallItem, endMattersMost } from "../../protocol/transcript.ts";
import { languageOfPath } from "../code/colours.tsx";
import { Diff } from "../code/diff.tsx";
import { useReading } from "./context.ts";
import { EndFirst, ShowMore, StartFirst } from "./long-text.tsx";

const MAX_SHOWN = 200_000;
const DIFF_LINES_AT_FIRST = 100;
const RETRY_MS = 3000;
const NOT_FOUND = 404;

export interface CallProps {
  call: CallItem;
  index: number;
}

type Loaded = CallDetail | "none" | "unreachable" | undefined;

/** Loads the call's result, again when the call changes, and until it has come. */
function useDetail({ call, index }: CallProps): Loaded {
  const { server, epoch, connection } = useReading();
  const [detail, setDetail] = useState<Loaded>();
  const loadedVersion = useRef<string | undefined>(undefined);
  const version = `${call.status} ${call.outcome ?? ""}`;
  const hasDetail = call.hasDiff ?? !isOpen(call.status);

  useEffect(() => {
    const fail = (): void => setDetail((before) => (typeof before === "object" ? before : "unreachable"));
    if (!hasDetail || loadedVersion.current === version) return undefined;
    if (connection !== "open") return fail();
    const stopped = new AbortController();
    let timer: number | undefined;
    async function load(): Promise<void> {
      const response = await server.request(`call.json?epoch=${epoch}&index=${index}`, { signal: stopped.signal });
      if (!response.ok && response.status !== NOT_FOUND) throw new Error(response.statusText);
      setDetail(response.ok ? ((await response.json()) as CallDetail) : "none");
      if (response.ok) loadedVersion.current = version;
    }
    function keepLoading(): void {
      load().catch(() => {
        if (stopped.signal.aborted) return;
        fail();
        timer = setTimeout(keepLoading, RETRY_MS);
      });
    }
    keepLoading();
    return () => (stopped.abort(), clearTimeout(timer));
  }, [version, hasDetail, connection]);

  return hasDetail ? detail : "none";
}

function languageOfArgument({ name, args }: CallItem, argument: string): string | undefined {
  if (isShellTool(name) && argument === "command") return name;
  if (name === "codemode" && argument === "code") return "js";
  return name === "write" && argument === "content" ? languageOfPath(pathArgument(args) ?? "") : undefined;
}

function Arguments({ call, index }: CallProps): ComponentChildren {
  if (call.streaming) return <p class="quiet">The arguments are still arriving.</p>;
  const entries = isRecord(call.args) ? Object.entries(call.args) : [["arguments", call.args] as const];
  return (
    <dl>
      {entries.map(([name, value], position) => (
        <>
          <dt>{plainText(name)}</dt>
          <dd>
            <StartFirst
              name={`${index} argument ${position}`}
              text={cut(typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2), MAX_SHOWN)}
              language={typeof value === "string" ? languageOfArgument(call, name) : "json"}
            />
          </dd>
        </>
      ))}
    </dl>
  );
}

function Change({ index, change }: { index: number; change: FileChange }): ComponentChildren {
  const name = `${index} diff`;
  const isWhole = useReading().view.choice(name) ?? countLines(change.patch) <= 1.5 * DIFF_LINES_AT_FIRST;
  return (
    <div>
      <Diff change={change} title={plainText(change.path)} maxLines={isWhole ? undefined : DIFF_LINES_AT_FIRST} />
      {!isWhole && <ShowMore name={name}>Show the whole diff</ShowMore>}
    </div>
  );
}

function Output({ call, index, text }: CallProps & { text: string }): ComponentChildren {
  const props = { name: `${index} output`, class: "output", text };
  if (endMattersMost(call)) return <EndFirst {...props} />;
  const language = call.name === "read" ? languageOfPath(pathArgument(call.args) ?? "") : undefined;
  return <StartFirst {...props} language={language} />;
}

export function CallBody(props: CallProps): ComponentChildren {
  const { connection } = useReading();
  const loaded = useDetail(props);
  const detail = typeof loaded === "object" ? loaded : undefined;
  const omission = detail && detail.omitted > 0 && (
    <p class="quiet">{count(detail.omitted, detail.omitsStart ? "earlier character" : "more character")} not shown.</p>
  );
  const { status } = props.call;
  const change = detail?.change?.patch ? detail.change : undefined;

  return (
    <div class="body">
      {change ? <Change index={props.index} change={change} /> : <Arguments {...props} />}
      {detail?.omitsStart && omission}
      {detail?.output && (!change || status !== "done") && <Output {...props} text={detail.output} />}
      {detail?.images.map(({ mimeType, data }) => (
        <img alt="The call's result" src={`data:${mimeType};base64,${data}`} />
      ))}
      {!detail?.omitsStart && omission}
      {loaded === undefined && <p class="quiet">Loading…</p>}
      {loaded === "none" && !isOpen(status) && <p class="quiet">It has no result.</p>}
      {loaded === "unreachable" && (
        <p class="quiet">
          {connection === "closed"
            ? "The page closed before the result was loaded."
            : "The result loads when Pi can be reached."}
        </p>
      )}
    </div>
  );
}
