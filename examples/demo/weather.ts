import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { defineToolset } from "@pi-consort/tool-masking";
import { Type } from "typebox";

export const WEATHER_TOOLSET = "demo.weather";
export const WEATHER_TOOL = "demo_weather";

/** A toolset, declared as any extension would. */
export function addWeather(pi: ExtensionAPI): void {
  pi.registerTool({
    name: WEATHER_TOOL,
    label: "Weather",
    description: "Gives a made-up forecast for a city.",
    parameters: Type.Object({ city: Type.String() }),
    execute: (_id, { city }) =>
      Promise.resolve({ content: [{ type: "text", text: `${city}: 18 °C and clear (made up).` }], details: undefined }),
  });
  defineToolset(pi, {
    id: WEATHER_TOOLSET,
    label: "Weather",
    description: "Made-up forecasts, for the demo",
    names: new Set([WEATHER_TOOL]),
    persistKey: `toolset-state:${WEATHER_TOOLSET}`,
  });
}
