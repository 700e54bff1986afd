// What `scripts/start --demo` loads: a scripted model, a toolset to switch, and the tour.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { addScriptedModel, type Script, type Seen } from "./model.ts";
import { tour } from "./tour/index.ts";
import { addWeather, WEATHER_TOOL } from "./weather.ts";

async function* answer(prompt: string, { tools }: Seen, pi: ExtensionAPI, ctx?: ExtensionContext): Script<string> {
  if (ctx && /\btour\b/i.test(prompt)) return yield* tour({ pi, ctx });
  const offered = `The tools that I am offered: ${tools.map((tool) => `\`${tool}\``).join(", ") || "none"}.`;
  if (!/weather/i.test(prompt)) return `I only know \`tour\` and \`weather\`. ${offered}`;
  const { results } = yield { say: offered, calls: [{ tool: WEATHER_TOOL, args: { city: "Lisbon" } }] };
  return results.join(" ");
}

export default function demo(pi: ExtensionAPI): void {
  let context: ExtensionContext | undefined;
  addWeather(pi);
  addScriptedModel(pi, (prompt, seen) => answer(prompt, seen, pi, context));
  pi.on("session_start", (_event, ctx) => {
    context = ctx;
    const banner = "Demo: a scripted model (no AI) in a throwaway project. Type tour, or press alt+m for the menu.";
    ctx.ui.setWidget("demo", [banner]);
  });
}
