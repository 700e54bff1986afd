// A picture of a terminal's screen, cell by cell.
import type { IBufferCell, Terminal } from "@xterm/headless";
import { launchBrowser } from "./browser.ts";

const SCHEMES = { dark: ["#d4d4d4", "#1b1b1f"], light: ["#202020", "#ffffff"] } as const;
const BASIC = "000 c33 3a3 b90 36d b4b 2aa ccc 777 f55 5d5 dd4 69f e7e 4dd fff".split(" ");

function paletteColour(index: number): string {
  if (index < 16) return `#${BASIC[index] ?? ""}`;
  const cube = (step: number): number => Math.floor((index - 16) / step) % 6;
  const levels =
    index > 231 ? [0, 0, 0].fill(8 + (index - 232) * 10) : [36, 6, 1].map(cube).map((n) => n && 55 + n * 40);
  return `rgb(${levels.join()})`;
}

function colourOf(value: number, isRgb: boolean, fallback: string): string {
  return isRgb ? `#${value.toString(16).padStart(6, "0")}` : value < 0 ? fallback : paletteColour(value);
}

function cellHtml(cell: IBufferCell, [ink, paper]: readonly [string, string]): string {
  const colours = [
    colourOf(cell.getFgColor(), cell.isFgRGB(), ink),
    colourOf(cell.getBgColor(), cell.isBgRGB(), paper),
  ];
  const [color, background] = cell.isInverse() ? colours.reverse() : colours;
  const style = [
    `width:${cell.getWidth() * 9}px;color:${color ?? ""};background:${background ?? ""}`,
    cell.isBold() && "font-weight:bold",
    cell.isDim() && "opacity:.6",
    cell.isItalic() && "font-style:italic",
    cell.isUnderline() && "text-decoration:underline",
  ];
  return `<span style="${style.filter(Boolean).join(";")}">${cell.getChars().replace(/[&<]/, (sign) => `&#${sign.charCodeAt(0)};`)}</span>`;
}

export async function screenshot(
  terminal: Terminal,
  path: string,
  scheme: keyof typeof SCHEMES = "dark",
): Promise<void> {
  const { active } = terminal.buffer;
  const rows = Array.from({ length: terminal.rows }, (_, row) => {
    const cells = Array.from({ length: terminal.cols }, (_, column) =>
      active.getLine(active.baseY + row)?.getCell(column),
    );
    return `<div style="display:flex;height:18px">${cells.map((cell) => (cell ? cellHtml(cell, SCHEMES[scheme]) : "")).join("")}</div>`;
  });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const style = `font:15px/18px 'DejaVu Sans Mono',monospace;width:max-content;padding:12px;background:${SCHEMES[scheme][1]}`;
    await page.setContent(`<main style="${style}">${rows.join("")}</main>`);
    await page.locator("main").screenshot({ path });
  } finally {
    await browser.close();
  }
}
