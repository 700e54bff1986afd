import type { Script } from "../model.ts";
import type { Stage } from "./stage.ts";

// eslint-disable-next-line @typescript-eslint/require-await -- every part is an async generator
export async function* toolDisplay(stage: Stage): Script {
  const path = "garden.js";
  yield {
    say: "**tool-display.** In the terminal, finished calls fold, while changes and failures stay in sight.",
    calls: [{ tool: "write", args: { path, content: 'const plants = ["basil", "mint"];\nwater(plants);\n' } }],
  };
  const read = { tool: "read", args: { path } };
  yield { say: "Now I look around.", calls: [read, { tool: "bash", args: { command: "ls" } }] };
  const { results } = yield {
    say: "Now a command fails, and I make an edit.",
    calls: [
      { tool: "bash", args: { command: "cat missing.js" } },
      { tool: "edit", args: { path, edits: [{ oldText: "mint", newText: "thyme" }] } },
    ],
  };
  const drawn = stage.ctx.mode === "tui" ? "Click a row to open it." : "Only the terminal draws them as rows.";
  stage.note(`A failing command and an edit gave me ${results.length} results. ${drawn}`);
}
