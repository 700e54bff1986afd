import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { keyName } from "../terminal/key-name.ts";
import { oneLine } from "@pi-consort/session-model/text";

export interface Pages {
  title: string;
  text: string;
  /** What Enter does on the last page, such as "run". */
  lastStep: string;
}

/** Shows a long text a screen at a time. True once the user has pressed Enter on its last page. */
export function readToEnd(
  ctx: ExtensionContext,
  { title, text, lastStep }: Pages,
  signal: AbortSignal,
): Promise<boolean> {
  const heading = oneLine(title);
  return ctx.ui.custom<boolean>(
    (tui, theme, keybindings, done) => {
      let top = 0;
      let lastTop = Infinity;
      let wrapped = { width: 0, lines: [""] };
      const height = (): number => Math.max(1, tui.terminal.rows - 2);
      const scroll = (by: number): void => {
        // Keys that come before the first frame must not skip a page.
        if (lastTop === Infinity) return;
        top = Math.max(0, Math.min(top + by, lastTop));
        tui.requestRender();
      };
      signal.addEventListener("abort", () => done(false));
      return {
        invalidate: () => undefined,
        render(width) {
          if (wrapped.width !== width) wrapped = { width, lines: wrapTextWithAnsi(text, width) };
          lastTop = Math.max(0, wrapped.lines.length - height());
          const confirm = `${keyName(keybindings, "tui.select.confirm")} ${top < lastTop ? "read on" : oneLine(lastStep)}`;
          const hint = `${confirm} · ${keyName(keybindings, "tui.select.cancel")} cancel · ↑↓ scroll`;
          const page = Array.from({ length: height() }, (_, row) => wrapped.lines[top + row] ?? "");
          return [theme.fg("accent", heading), ...page, theme.fg("dim", hint)].map((line) =>
            truncateToWidth(line, width),
          );
        },
        handleInput(data) {
          if (keybindings.matches(data, "tui.select.cancel")) done(false);
          else if (keybindings.matches(data, "tui.select.up")) scroll(-1);
          else if (keybindings.matches(data, "tui.select.down")) scroll(1);
          else if (!keybindings.matches(data, "tui.select.confirm")) return;
          else if (top < lastTop) scroll(height());
          else done(true);
        },
        handleMouse: ({ wheelDelta = 0 }) => (scroll(wheelDelta), { handled: true }),
      };
    },
    { overlay: true, overlayOptions: { width: "100%" }, blocked: { kind: "permission", message: heading } },
  );
}
