import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Server } from "../connection/follow.ts";
import type { PageState } from "../connection/state.ts";
import type { View } from "../place/view.ts";

/** What every part of a transcript needs. */
interface Reading {
  server: Server;
  view: View;
  epoch: string;
  connection: PageState["connection"];
}

export const ReadingContext = createContext<Reading | undefined>(undefined);

export function useReading(): Reading {
  const reading = useContext(ReadingContext);
  if (!reading) throw new Error("This belongs inside a transcript.");
  return reading;
}
