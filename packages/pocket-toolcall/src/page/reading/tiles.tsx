import type { ComponentChildren } from "preact";
import type { Item, Tile } from "../../protocol/transcript.ts";
import { linkToSession } from "../address.ts";
import { describeLine, Mark, Subject } from "./call.tsx";
import { Icon } from "./icon.tsx";

/** A tile has no room for the name of a tool whose icon says it. */
const TILE_LABELS = new Map(Object.entries({ read: "Read", edit: "Edit", write: "Write", bash: "" }));

function when(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(undefined, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}

function Step({ step }: { step: Item }): ComponentChildren {
  if (step.type !== "call") {
    return (
      <li class={`said-${step.type}`}>
        <span class="icon" aria-hidden="true">
          {step.type === "user" ? "›" : ""}
        </span>
        <span class="words">{step.text}</span>
      </li>
    );
  }
  const description = describeLine(step);
  const label = (description.label === step.name ? TILE_LABELS.get(step.name) : undefined) ?? description.label;
  return (
    <li>
      <Icon {...description} />
      <span class="words step">
        <span class="label">{label}</span> <Subject call={step} text={description.subject} />
      </span>
      {step.status !== "done" && <Mark status={step.status} />}
    </li>
  );
}

interface TilesProps {
  tiles: readonly Tile[];
  openId: string | undefined;
  /** Then no session can be opened. */
  isClosed: boolean;
}

export function Tiles({ tiles, openId, isClosed }: TilesProps): ComponentChildren {
  return (
    <nav aria-labelledby="others" id="sessions">
      <h2 id="others">Other sessions</h2>
      {tiles.length === 0 && <p class="quiet">This project has no others.</p>}
      <ul>
        {tiles.map(({ id, title, modifiedAt, steps }) => (
          <li key={id} class="tile">
            <h3>
              <a href={isClosed ? undefined : linkToSession(id)} aria-current={id === openId ? "page" : undefined}>
                {title}
              </a>
              <time dateTime={new Date(modifiedAt).toISOString()}>{when(modifiedAt)}</time>
            </h3>
            <ol>
              {steps.map((step) => (
                <Step step={step} />
              ))}
            </ol>
          </li>
        ))}
      </ul>
    </nav>
  );
}
