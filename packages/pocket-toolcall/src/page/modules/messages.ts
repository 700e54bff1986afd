// What the page and the modules' frame say to each other.
import type { ModuleListing } from "@pi-consort/call-wording/loader";
import type { Call, Description, Kind } from "@pi-consort/call-wording/types";

/** Without `source`, Pi could not read the file. */
export type ModuleSource = ModuleListing & { url: string; source?: string };

export type ToFrame = { modules: ModuleSource[] } | { questions: [id: number, call: Call][] };

interface Answer {
  line: Description;
  kind?: Kind;
}

/** After `changed`, earlier answers may no longer hold. */
export type FromFrame = "ready" | "changed" | { answers: [id: number, answer: Answer][] };
