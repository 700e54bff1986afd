// The ways into the view of changes.
import type { ComponentChildren } from "preact";
import type { SlotProps } from "../../session-page.tsx";
import { IconButton } from "../icon-button.tsx";
import { type TurnChoice, usePi } from "../pi-context.ts";

/** Undefined unless the text is `/changes`, `/changes all` or `/changes 2`. */
export function readChangesCommand(text: string): TurnChoice | undefined {
  const [whole, argument] = /^\/changes(?:\s+(all|\d+))?\s*$/.exec(text.toLowerCase()) ?? [];
  if (!whole) return undefined;
  return argument === undefined ? {} : { number: argument === "all" ? argument : Number(argument) };
}

export function ChangesHeaderButton({ isLive, state }: SlotProps): ComponentChildren {
  const { options, showView } = usePi();
  if (!isLive || !options?.hasChanges || state.connection === "closed") return null;
  return <IconButton icon="changes" label="Changes" onClick={() => showView({ name: "changes", turn: {} })} />;
}

export function ChangesButton(turn: { id: string }): ComponentChildren {
  const { options, showView } = usePi();
  if (!options?.hasChanges) return null;
  return (
    <button class="review" onClick={() => showView({ name: "changes", turn })}>
      Review
    </button>
  );
}
