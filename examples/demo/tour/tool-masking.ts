import { on, TOOLSET_CHANGED_CHANNEL } from "@pi-consort/contracts";
import { getRegisteredToolsets } from "@pi-consort/tool-masking";
import type { Script, Seen } from "../model.ts";
import { WEATHER_TOOL, WEATHER_TOOLSET } from "../weather.ts";
import { type Stage, typeCommand } from "./stage.ts";

const FORECAST = [{ tool: WEATHER_TOOL, args: { city: "Lisbon" } }];

async function switchWeather(stage: Stage, verb: "enable" | "disable"): Promise<void> {
  const { pi } = stage;
  const changed = Promise.withResolvers<undefined>();
  const stop = on(pi.events, TOOLSET_CHANGED_CHANNEL, () => changed.resolve(undefined));
  typeCommand(stage, `/toolsets ${verb} ${WEATHER_TOOLSET}`);
  await changed.promise.finally(stop);
}

const account = ({ tools, results }: Seen): string =>
  `I was ${tools.includes(WEATHER_TOOL) ? "" : "not "}offered \`${WEATHER_TOOL}\`, and the call gave: ${results.join(" ")}`;

export async function* toolMasking(stage: Stage): Script {
  getRegisteredToolsets(stage.pi)
    .find(({ spec }) => spec.id === WEATHER_TOOLSET)
    ?.toolset.enable(stage.pi);
  yield {
    say: "**tool-masking.** First a look at the project.",
    calls: [{ tool: "read", args: { path: "notes.md" } }],
  };
  stage.note(`With the Weather toolset on, ${account(yield { say: "The Weather toolset is on.", calls: FORECAST })}`);
  await switchWeather(stage, "disable");
  const say = `I ran \`/toolsets disable ${WEATHER_TOOLSET}\` for you. Now I call the tool all the same.`;
  stage.note(`With it off, ${account(yield { say, calls: FORECAST })}`);
  await switchWeather(stage, "enable");
}
