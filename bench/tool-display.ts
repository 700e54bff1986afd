import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { PI_CLI, REPO_ROOT } from "@pi-consort/testkit/paths";
import { type Figure, median } from "./measure.ts";

type View = "collapsed" | "expanded";
type Case = Partial<Record<View, { first?: number; total?: number }>> & {
  maxRssMb?: number;
  failed?: string;
  rendererThrew?: string[];
  raw?: object;
  tooWide?: object;
  crashed?: object;
};

/** The most that the expanded view may cost. Collapsed, it is 0.2 for all. */
const TARGETS = {
  edit10000: 1,
  write5000: 1,
  line1mBash: 1,
  line1mWrite: 1,
  line1mEdit: 1,
  transcript2000: 1.5,
  streamWrite1000: 1,
};

function measure(extension: string, names: string[]): Record<string, Case> {
  const args = [join(import.meta.dirname, "render-bench.mjs"), extension, "--only", names.join()];
  const { cases } = JSON.parse(
    execFileSync(process.execPath, args, { env: { ...process.env, PI_CLI }, encoding: "utf8" }),
  ) as { cases: Record<string, Case> };
  for (const [name, { failed, rendererThrew, raw, tooWide, crashed }] of Object.entries(cases)) {
    const findings = Object.keys({ ...raw, ...tooWide, ...crashed });
    if (failed ?? rendererThrew ?? findings.length > 0) throw new Error(`${name}: ${JSON.stringify(cases[name])}`);
  }
  return cases;
}

type Runs = Record<string, Case>[];

const cost = (runs: Runs, name: string, view: View): number =>
  median(runs.map((run) => run[name]?.[view]?.first ?? run[name]?.[view]?.total ?? NaN));
const memory = (runs: Runs, name: string): number => median(runs.map((run) => run[name]?.maxRssMb ?? NaN));

export default function benchmark(): Promise<Figure[]> {
  const names = Object.keys(TARGETS);
  const extension = join(REPO_ROOT, "packages/tool-display/dist/extension/index.ts");
  measure(extension, ["odd"]);
  const stock: Runs = [];
  const ours: Runs = [];
  for (let round = 0; round < 3; round++) {
    stock.push(measure("none", names));
    ours.push(measure(extension, [...names, "transcript200"]));
  }
  const baselineName = "stock Pi";
  const figures = Object.entries(TARGETS).flatMap(([name, target]): Figure[] => [
    {
      name: `${name}, collapsed`,
      value: cost(ours, name, "collapsed"),
      baseline: cost(stock, name, "collapsed"),
      baselineName,
      target: 0.2,
    },
    {
      name: `${name}, expanded`,
      value: cost(ours, name, "expanded"),
      baseline: cost(stock, name, "expanded"),
      baselineName,
      target,
    },
    {
      name: `${name}, peak memory`,
      value: memory(ours, name),
      baseline: memory(stock, name),
      baselineName,
      unit: "MB",
      target: 1,
    },
  ]);
  for (const view of ["collapsed", "expanded"] as const) {
    figures.push({
      name: `2,000 calls, ${view}`,
      value: cost(ours, "transcript2000", view),
      baseline: cost(ours, "transcript200", view),
      baselineName: "200 calls",
      target: 12,
    });
  }
  return Promise.resolve(figures);
}
