import { count, shortLine } from "@pi-consort/kit/text";
import { formatDuration } from "@pi-consort/session-model/duration";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { sumUpRun } from "../../protocol/run-totals.ts";
import type { Item, RunTotals } from "../../protocol/transcript.ts";
import { Call } from "./call.tsx";
import { Markdown } from "./markdown.tsx";
import { registry } from "./modules.ts";

const STEPS_AT_FIRST = 24;

interface RunProps {
  steps: readonly Item[];
  /** The index of the first step. */
  start: number;
  epoch: string;
  isNewest: boolean;
  /** Shows every step from the start, since "Show earlier" brought nothing but more of this run. */
  isUnfolded: boolean;
  /** From the server, for a run whose first steps the page lacks. */
  totals?: RunTotals;
}

function Thought({ text }: { text: string }): ComponentChildren {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <details class="call thought" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <span class="mark" /> <span class="label">thought</span> <span class="subject">{shortLine(text, 160)}</span>
        </summary>
        <div class="body">{open && <Markdown text={text} />}</div>
      </details>
    </li>
  );
}

export function Run({ steps, start, epoch, isNewest, isUnfolded, totals }: RunProps): ComponentChildren {
  const [chosen, setChosen] = useState<boolean>();
  const [showsAll, setShowsAll] = useState(false);
  const open = chosen ?? (isNewest || isUnfolded);
  const { summary, durationMs, ...troubles } = totals ?? sumUpRun(steps, registry);
  const hidden = showsAll || isUnfolded ? 0 : Math.max(0, steps.length - STEPS_AT_FIRST);
  const toggle = (event: Event): void => {
    event.preventDefault();
    setChosen(!open);
  };

  return (
    <details class="run" open={open}>
      <summary onClick={toggle}>
        <span class="sentence">{summary}</span>{" "}
        {Object.entries(troubles).map(
          ([status, calls]) =>
            calls > 0 && (
              <>
                <span class="badge">
                  {calls} {status}
                </span>{" "}
              </>
            ),
        )}
        {durationMs !== undefined && <span class="time">{formatDuration(durationMs)}</span>}
      </summary>
      {open && hidden > 0 && (
        <button onClick={() => (setShowsAll(true), setChosen(true))}>Show {count(hidden, "more step")}</button>
      )}
      {open && (
        // Someone who opens a step is reading, so the run stays open when the next turn comes.
        <ol onClick={() => setChosen(true)}>
          {steps.slice(hidden).map((step, offset) => {
            const index = start + hidden + offset;
            return step.type === "call" ? (
              <Call key={index} call={step} url={`call.json?epoch=${epoch}&index=${index}`} />
            ) : (
              <Thought key={index} text={step.text} />
            );
          })}
        </ol>
      )}
    </details>
  );
}
