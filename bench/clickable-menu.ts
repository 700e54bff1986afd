import { getKeybindings } from "@earendil-works/pi-tui";
import { Picker } from "@pi-consort/kit/picker";
import { type Figure, race } from "./measure.ts";

const FRAME_MS = 1000 / 60;
const WORDS = "deploy review staging search branch release format commit remote config".split(" ");
const QUERY = "dep rel 42";

export default async function benchmark(): Promise<Figure[]> {
  const word = (index: number): string => WORDS[index % WORDS.length] ?? "";
  const items = Array.from({ length: 5000 }, (_, index) => ({
    key: String(index),
    label: `${word(index)} ${word(Math.floor(index / 10))} ${index}`,
    description: `Runs the ${word(index * 7)} step of the ${word(index * 3)} workflow, and shows what it did`,
    group: `Group ${Math.floor(index / 100)}`,
  }));
  const colour = (_name: string, text: string): string => `\x1b[38;2;1;2;3m${text}\x1b[39m`;
  const picker = new Picker({ title: "Menu", numbered: true }, items, {
    tui: { terminal: { rows: 40 }, requestRender: () => undefined },
    theme: { fg: colour, bg: colour, bold: (text) => text },
    keybindings: getKeybindings(),
    choose: () => undefined,
  });
  const keystroke = (key: string) => () => (picker.handleInput(key), picker.render(88));
  // Esc ends the search, so each round starts afresh.
  const times = await race(
    Object.fromEntries([...QUERY.split(""), "\x1b"].map((key, index) => [index, keystroke(key)])),
  );
  const slowest = Math.max(...Object.values<number>(times));
  return [
    {
      name: "Filter and draw 5,000 items, slowest keystroke",
      value: slowest,
      baseline: FRAME_MS,
      baselineName: "a 60 Hz frame",
      target: 1,
    },
  ];
}
