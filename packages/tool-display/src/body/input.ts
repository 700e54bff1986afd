import { getLanguageFromPath } from "@earendil-works/pi-coding-agent";
import type { CallItem } from "@pi-consort/session-model/items";
import type { Palette } from "../palette.ts";
import type { Look } from "../presets.ts";

/** An expanded call shows this many lines, and this many characters of each. */
export const EXPANDED = { lines: 1000, characters: 4000 };

export interface BodyInput {
  item: CallItem;
  look: Look;
  open: boolean;
  /** The name of the key that expands calls. */
  expandKey: () => string;
  streaming: boolean;
  /** Whether the row shows all of its subject. */
  subjectIsWhole: boolean;
  palette: Palette;
  width: number;
}

export const languageOf = ({ path }: CallItem): string | undefined => (path ? getLanguageFromPath(path) : undefined);
