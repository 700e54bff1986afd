// Pi's terminal from launch to ready, with all the extensions against none.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { EXTENSIONS, installFromGit } from "@pi-consort/testkit/repository";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { installTarball } from "@pi-consort/testkit/tarball";
import { TerminalApp } from "@pi-consort/testkit/terminal";
import { until } from "@pi-consort/testkit/until";
import type { Figure } from "./measure.ts";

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

async function startOnce(sandbox: Sandbox, cold: boolean): Promise<Cost> {
  // Where Pi's loader keeps the extensions that it has compiled.
  if (cold) rmSync(join(sandbox.root, "jiti"), { recursive: true, force: true });
  sandbox.write("agent/models.json", { providers: { unused: UNUSED_MODEL } });
  const command = [process.execPath, "-r", sandbox.write("probe.cjs", PROBE), sandbox.piCli, "--model", "unused/one"];
  // With this variable Pi exits once it is ready, so the baseline needs no extension to say so.
  const pi = new TerminalApp(command, sandbox.cwd, { ...sandbox.env, TMPDIR: sandbox.root, PI_STARTUP_BENCHMARK: "1" });
  await until(() => pi.exitCode !== undefined);
  if (pi.exitCode !== 0) throw new Error(`Pi did not start:\n${pi.screen}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(sandbox.read("usage.json")) as NodeJS.ResourceUsage;
  return { cpu: (userCPUTime + systemCPUTime) / 1000, memory: maxRSS / 1024 };
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean cost of each, as they take turns. Starts spread widely and evenly, so a median would vary more. */
async function compare(sandboxes: Sandbox[], rounds: number, cold: boolean): Promise<Cost[]> {
  const runs = sandboxes.map((sandbox) => ({ sandbox, costs: [] as Cost[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { sandbox, costs } of runs) costs.push(await startOnce(sandbox, cold));
  }
  return runs.map(({ costs }) => ({
    cpu: mean(costs.map(({ cpu }) => cpu)),
    memory: mean(costs.map(({ memory }) => memory)),
  }));
}

function figures(name: string, cost?: Cost, bare?: Cost, targets: Partial<Cost> = {}): Figure[] {
  return (["cpu", "memory"] as const).map((key) => ({
    name: `${name}, ${key === "cpu" ? "CPU" : "peak memory"}`,
    value: cost?.[key] ?? NaN,
    baseline: bare?.[key] ?? NaN,
    baselineName: "bare Pi",
    unit: key === "cpu" ? "ms" : "MiB",
    target: targets[key],
  }));
}

export default async function start(): Promise<Figure[]> {
  const [bare, empty, tarballs, git] = [new Sandbox(), new Sandbox(), new Sandbox(), new Sandbox()];
  const sandboxes = [bare, empty, tarballs, git];
  try {
    empty.write("agent/extensions/empty.ts", "export default () => {};");
    for (const name of EXTENSIONS) await installTarball(tarballs, name);
    await installFromGit(git);
    await compare(sandboxes, 1, false);
    const warm = await compare(sandboxes, 101, false);
    const cold = await compare([bare, tarballs, git], 5, true);
    return [
      ...figures("Warm start", warm[2], warm[0], { cpu: 1.15, memory: 1.1 }),
      ...figures("Warm start of one empty extension", warm[1], warm[0]),
      ...figures("Warm start of the git install", warm[3], warm[0]),
      ...figures("Cold start", cold[1], cold[0]),
      ...figures("Cold start of the git install", cold[2], cold[0]),
    ];
  } finally {
    for (const sandbox of sandboxes) await sandbox.dispose();
  }
}
