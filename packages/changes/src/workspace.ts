import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type History, readHistory } from "./history.ts";
import type { Claims } from "./store/claims.ts";
import type { Store } from "./store/store.ts";

/** What the parts of one session work with, once its store is open. */
export interface Workspace {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  store: Store;
  claims: Claims;
  /** Runs one piece of work on the files at a time. */
  exclusively: <Result>(work: () => Promise<Result>) => Promise<Result>;
  /** Aborts when the model next starts to work. */
  nextRun: () => AbortSignal;
}

export const readBranch = ({ ctx, store }: Workspace): History =>
  readHistory(ctx.sessionManager.getBranch(), store.root);
