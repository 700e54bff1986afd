// What 1,000 rules add to a turn, and how long the verdict on a huge command takes.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type RpcPi, startRpc } from "@pi-consort/testkit/rpc";
import { runOrThrow } from "@pi-consort/testkit/run";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { startSession } from "@pi-consort/testkit/session";
import { installTarball } from "@pi-consort/testkit/tarball";
import type { TurnCost } from "./approvals-model.ts";
import { type Figure, median, race } from "./measure.ts";
import { writeSession } from "./sessions.ts";

/** One process differs from the next by more than the target allows, so several are pooled. */
const PROCESSES = 6;
const [WARM_UP, TURNS] = [5, 15];

interface Case {
  name: string;
  /** The calls that the session has before the first turn. 4,500 make 10,000 entries. */
  earlierCalls: number;
  answerMs: number;
  target?: number;
}

const CASES: Case[] = [
  { name: "in a new session, at 50 ms an answer", earlierCalls: 0, answerMs: 50, target: 1.05 },
  { name: "on 10,000 entries, with instant answers", earlierCalls: 4500, answerMs: 0, target: 1.05 },
  // This shows the package's own cost best.
  { name: "in a new session, with instant answers", earlierCalls: 0, answerMs: 0 },
];

const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

/** 333 rules that match no call of the turn: 150 for its programs, 30 for others, 120 for files and 33 for tools. */
function listRules(list: string): string[] {
  const programs = ["git", "git status", "git add", "ls", "head", "tail", "cp", "mkdir -p"];
  const paths = ["src/NAME.ts", "**/*.NAME", "NAME/**", ".NAME*", "~/.NAME/**", "//etc/NAME"];
  const path = (index: number): string => paths[index % paths.length]?.replace("NAME", `${list}${index}`) ?? "";
  return [
    ...times(120, (index) => `Bash(${programs[index % programs.length]} ${list}${index} *)`),
    ...times(30, (index) => `Bash(git * --${list}${index})`),
    ...times(30, (index) => `Bash(${list}${index}:*)`),
    ...times(60, (index) => `Read(${path(index)})`),
    ...times(60, (index) => `Edit(${path(index)})`),
    ...times(33, (index) => `mcp__${list}${index}${index % 2 === 0 ? "" : "__tool"}`),
  ];
}

/** The four rules that let the turn run come last, and make it 1,000. */
const CONFIG = {
  mode: "ask",
  deny: listRules("deny"),
  ask: listRules("ask"),
  allow: [...listRules("allow").slice(3), "Bash(mkdir *)", "Bash(cp *)", "Bash(git add *)", "Edit(**/*)"],
};

async function launch(sandbox: Sandbox, { earlierCalls, answerMs }: Case): Promise<RpcPi> {
  rmSync(sandbox.cwd, { recursive: true });
  sandbox.write("turns.log", "");
  sandbox.write("project/src/a.ts", `const turn = 0;\n${"const a = 1;\n".repeat(30)}`);
  for (let file = 0; file < 20; file++) sandbox.write(`project/src/part${file}.ts`, "export const a = 1;\n");
  await runOrThrow("git", ["init"], { cwd: sandbox.cwd, env: sandbox.env });
  const session = writeSession(sandbox, earlierCalls, 9);
  return startRpc(sandbox, {
    env: { ANSWER_MS: String(answerMs) },
    extensions: [join(import.meta.dirname, "approvals-model.ts")],
    args: ["--model", "turn/work", "--tools", "bash,grep,read,edit", "--session", session],
  });
}

/** A call that was refused or failed would make the turn look quick. */
function checkCalls(pi: RpcPi): void {
  const failed = pi.frames.find(({ type, isError }) => type === "tool_execution_end" && isError);
  const problem = pi.dialogs[0] ?? failed ?? pi.notices[0] ?? pi.errors[0];
  if (problem) throw new Error(`The turn did not run as planned: ${JSON.stringify(problem)}`);
}

function readCosts(sandbox: Sandbox): TurnCost[] {
  const lines = sandbox.read("turns.log").trim().split("\n");
  return lines.slice(WARM_UP).map((line) => JSON.parse(line) as TurnCost);
}

async function measureTurn(bare: Sandbox, gated: Sandbox, measured: Case): Promise<Figure[]> {
  const costs = { bare: [] as TurnCost[], gated: [] as TurnCost[] };
  for (let pair = 0; pair < PROCESSES; pair++) {
    const both = await Promise.all([launch(bare, measured), launch(gated, measured)]);
    for (let turn = 0; turn < WARM_UP + TURNS; turn++) {
      for (const pi of both.reverse()) await pi.prompt("go");
    }
    for (const pi of both) await pi.stop();
    both.forEach(checkCalls);
    costs.bare.push(...readCosts(bare));
    costs.gated.push(...readCosts(gated));
  }
  return (["time", "cpu"] as const).map((key) => ({
    name: `A turn with 1,000 rules ${measured.name}, ${key === "cpu" ? "CPU" : key}`,
    value: median(costs.gated.map((cost) => cost[key])),
    baseline: median(costs.bare.map((cost) => cost[key])),
    baselineName: "bare Pi",
    target: key === "time" ? measured.target : undefined,
  }));
}

/** Commands that only read, so that one runs unasked exactly if it is within the limit. */
const LIMITS = [
  { unit: "characters", under: 249_000, past: 251_000, make: (size: number) => `echo ${"word ".repeat(size / 5)}` },
  {
    // The limit is 80 levels of the syntax tree, and a subshell takes three.
    unit: "nested subshells",
    under: 25,
    past: 26,
    make: (size: number) => `${"( ".repeat(size)}ls src${" )".repeat(size)}`,
  },
  {
    unit: "commands",
    under: 1990,
    past: 2010,
    make: (size: number) => times(size, (index) => `head src/${index}.ts`).join("\n"),
  },
];

/** From the call to its verdict, with a user who cancels each question at once. No command runs. */
async function measureLimits(sandbox: Sandbox, folder: string): Promise<Figure[]> {
  const { session } = await startSession(sandbox, { paths: [folder] });
  const judge = (command: string, shouldRun: boolean) => async (): Promise<void> => {
    const call = { type: "tool_call", toolCallId: "1", toolName: "bash", input: { command } } as const;
    const verdict = await session.extensionRunner.emitToolCall(call);
    if (!verdict?.block !== shouldRun)
      throw new Error(`The wrong verdict on ${command.slice(0, 40)}: ${verdict?.reason?.slice(0, 200) ?? "it runs"}`);
  };
  const figures: Figure[] = [];
  for (const { unit, under, past, make } of LIMITS) {
    const label = (size: number): string => `${size.toLocaleString("en")} ${unit}`;
    const tenth = Math.ceil(under / 10);
    const took = await race(
      { tenth: judge(make(tenth), true), under: judge(make(under), true), past: judge(make(past), false) },
      7,
    );
    for (const [key, name] of [
      ["under", `Allow ${label(under)}`],
      ["past", `Ask about ${label(past)}`],
    ] as const) {
      // Time that grew with the square would give 100.
      figures.push({ name, value: took[key], baseline: took.tenth, baselineName: label(tenth), target: 20 });
    }
  }
  return figures;
}

export default async function approvals(): Promise<Figure[]> {
  const [bare, gated] = [new Sandbox(), new Sandbox()];
  try {
    const folder = await installTarball(gated, "approvals");
    gated.write("agent/approvals.json", CONFIG);
    const figures: Figure[] = [];
    for (const measured of CASES) figures.push(...(await measureTurn(bare, gated, measured)));
    return [...figures, ...(await measureLimits(gated, folder))];
  } finally {
    for (const sandbox of [bare, gated]) await sandbox.dispose();
  }
}
