// A turn with one tool call at the end of a long session, with all the extensions against none.
import { join } from "node:path";
import { EXTENSIONS } from "@pi-consort/testkit/repository";
import { startRpc } from "@pi-consort/testkit/rpc";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { installTarball } from "@pi-consort/testkit/tarball";
import { startTerminal } from "@pi-consort/testkit/terminal";
import { type Figure, median } from "./measure.ts";
import { writeSession } from "./sessions.ts";

/** In turns of 9 calls, which have 20 entries, these make 10,000. */
const CALLS = 4500;
/** One process differs from the next by more than the target allows, so several are pooled. */
const PROCESSES = { terminal: 5, RPC: 20 };
const [WARM_UP, TURNS] = [5, 15];

interface Running {
  turn(count: number): Promise<void>;
  stop(): Promise<void>;
}

async function launch(sandbox: Sandbox, surface: "terminal" | "RPC"): Promise<Running> {
  sandbox.write("cpu.log", "");
  sandbox.write("project/a.ts", "const a = 1;\n".repeat(30));
  const options = {
    extensions: [join(import.meta.dirname, "turn-model.ts")],
    args: ["--model", "turn/read", "--session", writeSession(sandbox, CALLS, 9)],
  };
  if (surface === "RPC") {
    const pi = await startRpc(sandbox, options);
    return { turn: () => pi.prompt("go"), stop: () => pi.stop() };
  }
  const pi = await startTerminal(sandbox, options);
  return {
    async turn(count) {
      pi.submit("go");
      await pi.see(`Turn ${count} is done.`);
      await pi.seeNo("Working");
    },
    stop: () => pi.stop(),
  };
}

function turnTimes(sandbox: Sandbox): number[] {
  const marks = sandbox.read("cpu.log").trim().split("\n").map(Number).slice(WARM_UP);
  return marks.slice(1).map((mark, index) => mark - (marks[index] ?? NaN));
}

async function measure(bare: Sandbox, all: Sandbox, surface: "terminal" | "RPC"): Promise<Figure> {
  const times = { bare: [] as number[], all: [] as number[] };
  for (let pair = 0; pair < PROCESSES[surface]; pair++) {
    const both = await Promise.all([launch(bare, surface), launch(all, surface)]);
    for (let count = 1; count <= WARM_UP + TURNS + 1; count++) {
      // At once, so that the machine is equally busy for both.
      await Promise.all(both.reverse().map((pi) => pi.turn(count)));
    }
    for (const pi of both) await pi.stop();
    times.bare.push(...turnTimes(bare));
    times.all.push(...turnTimes(all));
  }
  const name = `A turn on 10,000 entries, CPU, ${surface}`;
  return { name, value: median(times.all), baseline: median(times.bare), baselineName: "bare Pi", target: 1.05 };
}

export default async function turn(): Promise<Figure[]> {
  const [bare, all] = [new Sandbox(), new Sandbox()];
  try {
    for (const name of EXTENSIONS) await installTarball(all, name);
    return [await measure(bare, all, "terminal"), await measure(bare, all, "RPC")];
  } finally {
    for (const sandbox of [bare, all]) await sandbox.dispose();
  }
}
