import { BorderedLoader, type ExtensionContext } from "@earendil-works/pi-coding-agent";

const STATUS_KEY = "pi-consort-progress";

/** Shows that `work` is running: in the terminal with a loader that Esc cancels, and elsewhere as a status. */
export async function withProgress<Result>(
  ctx: ExtensionContext,
  message: string,
  ended: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const cancel = new AbortController();
  let close = (): void => ctx.ui.setStatus(STATUS_KEY, undefined);
  if (ctx.mode === "tui") {
    void ctx.ui.custom<undefined>((tui, theme, _keybindings, done) => {
      const loader = new BorderedLoader(tui, theme, message);
      loader.onAbort = () => cancel.abort();
      close = () => {
        loader.dispose();
        done(undefined);
      };
      return loader;
    });
  } else ctx.ui.setStatus(STATUS_KEY, message);
  try {
    return await work(AbortSignal.any([cancel.signal, ended]));
  } finally {
    if (!ended.aborted) close();
  }
}
