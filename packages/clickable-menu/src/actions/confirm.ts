import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { keyName } from "@pi-consort/kit/key-name";

/** What Pi's own dialog and footer need around a message. */
const DIALOG_LINES = 14;

function confirmByPages(ctx: ExtensionContext, title: string, text: string): Promise<boolean> {
  return ctx.ui.custom<boolean>(
    (tui, theme, keybindings, done) => {
      let top = 0;
      let lastTop = Infinity;
      const height = (): number => Math.max(1, tui.terminal.rows - 2);
      const scroll = (by: number): void => {
        top = Math.max(0, Math.min(top + by, lastTop));
        tui.requestRender();
      };
      return {
        invalidate: () => undefined,
        render(width) {
          const lines = wrapTextWithAnsi(text, width);
          lastTop = Math.max(0, lines.length - height());
          const confirm = `${keyName(keybindings, "tui.select.confirm")} ${top < lastTop ? "read on" : "run"}`;
          const hint = `${confirm} · ${keyName(keybindings, "tui.select.cancel")} cancel · ↑↓ scroll`;
          const page = Array.from({ length: height() }, (_, row) => lines[top + row] ?? "");
          return [theme.fg("accent", title), ...page, theme.fg("dim", hint)].map((line) =>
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
    { overlay: true, overlayOptions: { width: "100%" }, blocked: { kind: "permission", message: title } },
  );
}

/** Pi's `confirm` cuts off what does not fit the screen, and would take a yes to text that nobody saw. */
export function confirmInFull(
  ctx: ExtensionContext,
  title: string,
  text: string,
  signal: AbortSignal,
): Promise<boolean> {
  const { columns, rows } = process.stdout;
  const fits = ctx.mode !== "tui" || wrapTextWithAnsi(text, Math.max(1, columns - 2)).length <= rows - DIALOG_LINES;
  return fits ? ctx.ui.confirm(title, text, { signal }) : confirmByPages(ctx, title, text);
}
