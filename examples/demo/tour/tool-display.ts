import type { Script } from "../model.ts";
import type { Stage } from "./stage.ts";

// eslint-disable-next-line @typescript-eslint/require-await -- every part is an async generator
export async function* toolDisplay(stage: Stage): Script {
  const path = "garden.js";
  yield {
    say: "**tool-display.** In the terminal, finished calls fold, while changes and failures stay in sight.",
    calls: [{ tool: "write", args: { path, content: 'const plants = ["basil", "mint"];\nwater(plants);\n' } }],
  };
  const { results } = yield {
    say: "Now I read it, run it and change it.",
    calls: [
      { tool: "read", args: { path } },
      { tool: "bash", args: { command: `cat ${path} missing.js` } },
      { tool: "edit", args: { path, edits: [{ oldText: "mint", newText: "thyme" }] } },
    ],
  };
  const drawn = stage.ctx.mode === "tui" ? "Click a row to open it." : "Only the terminal draws them as rows.";
  stage.note(`A read, a failing command and an edit gave me ${results.length} results. ${drawn}`);
}
