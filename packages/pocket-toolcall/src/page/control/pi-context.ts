import type { ReportEvent } from "@pi-consort/contracts";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Action, ActionResult, Options } from "../../protocol/control.ts";
import type { PiSummary } from "../../protocol/status.ts";

/** The latest turn, if neither is given. */
export interface TurnChoice {
  id?: string;
  number?: number | "all";
}

export type View =
  | { name: "settings" | "new-task" }
  | { name: "task"; id: string }
  | { name: "changes"; turn: TurnChoice };

export interface Notice {
  text: string;
  level: ReportEvent["level"];
}

/** What the parts of the paired page share about the Pi that it shows. */
export interface PiContext {
  piId: string;
  /** All the Pis at the address. This one is missing once it has ended. */
  pis: PiSummary[];
  choosePi: (id: string) => void;
  options: Options | undefined;
  refreshOptions: () => void;
  view: View | undefined;
  showView: (view: View | undefined) => void;
  notice: Notice | undefined;
  showNotice: (notice: Notice | undefined) => void;
  /** Shows the result's text, or that there was no answer, as the notice. */
  act: (sessionId: string, action: Action, id?: string) => Promise<ActionResult | undefined>;
}

export const CurrentPi = createContext<PiContext | undefined>(undefined);

export function usePi(): PiContext {
  const pi = useContext(CurrentPi);
  if (!pi) throw new Error("This part of the page needs a Pi.");
  return pi;
}
