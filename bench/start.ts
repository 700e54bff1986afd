// Pi's terminal from launch to ready, with all the extensions against as many empty packages.
import { TerminalApp } from "@pi-consort/testkit/terminal";
import type { Sandbox } from "@pi-consort/testkit/sandbox";
import { until } from "@pi-consort/testkit/until";
import { forgetCompiledExtensions, type Install, type Installs, ownCaches, withInstalls } from "./installs.ts";
import { type Figure, mean } from "./measure.ts";

const ROUNDS = { warm: 61, cold: 21 };

// On Linux a child's maxRSS starts at its parent's memory, and VmHWM does not.
const PROBE = `process.on("exit", () => {
  const fs = require("node:fs");
  const usage = process.resourceUsage();
  if (process.platform === "linux") usage.maxRSS = Number(/VmHWM:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1]);
  fs.writeFileSync("../usage.json", JSON.stringify(usage));
});`;
const UNUSED_MODEL = { baseUrl: "http://127.0.0.1:9", api: "openai-completions", apiKey: "x", models: [{ id: "one" }] };

interface Cost {
  cpu: number;
  memory: number;
}

async function startOnce(sandbox: Sandbox): Promise<Cost> {
  sandbox.write("agent/models.json", { providers: { unused: UNUSED_MODEL } });
  const command = [process.execPath, "-r", sandbox.write("probe.cjs", PROBE), sandbox.piCli, "--model", "unused/one"];
  // With this variable Pi exits once it is ready, so the baseline needs no extension to say so.
  const pi = new TerminalApp(command, sandbox.cwd, {
    ...sandbox.env,
    ...ownCaches(sandbox),
    PI_STARTUP_BENCHMARK: "1",
  });
  await until(() => pi.exitCode !== undefined);
  if (pi.exitCode !== 0) throw new Error(`Pi did not start:\n${pi.screen}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(sandbox.read("usage.json")) as NodeJS.ResourceUsage;
  return { cpu: (userCPUTime + systemCPUTime) / 1000, memory: maxRSS / 1024 };
}

/** Each install's starts, as they take turns. */
async function collect(installs: Installs, rounds: number, isCold: boolean): Promise<Record<Install, Cost[]>> {
  const costs: Record<Install, Cost[]> = { bare: [], empty: [], tarballs: [], git: [] };
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(costs) as Install[]) {
      if (isCold) forgetCompiledExtensions(installs, name);
      costs[name].push(await startOnce(installs[name]));
    }
  }
  return costs;
}

function toFigures(kind: string, costs: Record<Install, Cost[]>, target: number): Figure[] {
  const baselineNames = { empty: "as many empty packages", bare: "bare Pi" };
  return (["cpu", "memory"] as const).flatMap((key) => {
    // Starts spread widely and evenly, so a median would vary more.
    const average = (name: Install): number => mean(costs[name].map((cost) => cost[key]));
    return (["tarballs", "git"] as const).flatMap((name) =>
      (["empty", "bare"] as const).map((baseline) => ({
        name: `${kind} start from ${name}, ${key === "cpu" ? "CPU" : "peak memory"}`,
        value: average(name),
        baseline: average(baseline),
        baselineName: baselineNames[baseline],
        unit: key === "cpu" ? "ms" : "MiB",
        target: key === "cpu" && name === "tarballs" && baseline === "empty" ? target : undefined,
      })),
    );
  });
}

export default function start(): Promise<Figure[]> {
  return withInstalls(async (installs) => {
    await collect(installs, 2, false);
    return [
      ...toFigures("Warm", await collect(installs, ROUNDS.warm, false), 1.05),
      ...toFigures("Cold", await collect(installs, ROUNDS.cold, true), 1.25),
    ];
  });
}
