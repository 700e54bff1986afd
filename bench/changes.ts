// What a snapshot of 50,000 files costs, against `git status` in the same repository.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runOrThrow } from "@pi-consort/testkit/run";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { startSession } from "@pi-consort/testkit/session";
import { installTarball } from "@pi-consort/testkit/tarball";
import { type Figure, median } from "./measure.ts";

const [FOLDERS, FILES_EACH, CHANGED] = [1000, 50, 5];
const [WARM_UP, ROUNDS] = [2, 15];
/** git reads a file again for as long as it is about as new as the index. */
const AGE_MS = 2000;
/** After a snapshot, the store's index catches up in the background. */
const PAUSE_MS = 300;

const folderOf = (sandbox: Sandbox, index: number): string => join(sandbox.cwd, `part${index % 20}`, `folder${index}`);

async function createRepository(sandbox: Sandbox, git: (...args: string[]) => Promise<string>): Promise<void> {
  for (let folder = 0; folder < FOLDERS; folder++) {
    mkdirSync(folderOf(sandbox, folder), { recursive: true });
    for (let file = 0; file < FILES_EACH; file++)
      writeFileSync(
        join(folderOf(sandbox, folder), `${file}.ts`),
        `export const a = [${folder}, ${file}];\n`.repeat(20),
      );
  }
  await sleep(AGE_MS);
  await git("init");
  // One pack is quicker to write than 50,000 objects.
  await git("-c", "core.bigFileThreshold=1", "add", ".");
  await git("-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "gc.auto=0", "commit", "-qm", "Start");
}

async function time(task: () => Promise<unknown>): Promise<number> {
  await sleep(PAUSE_MS);
  const start = performance.now();
  await task();
  return performance.now() - start;
}

async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const git = (...args: string[]): Promise<string> => runOrThrow("git", args, { cwd: sandbox.cwd, env: sandbox.env });
  const folder = await installTarball(sandbox, "changes");
  await createRepository(sandbox, git);
  const { session, notices } = await startSession(sandbox, { paths: [folder] });
  const hooksOf = (toolCallId: string, command: string): Record<"before" | "after", () => Promise<unknown>> => {
    const call = { toolCallId, toolName: "bash", input: { command } } as const;
    const result = { ...call, content: [], details: undefined, isError: false };
    return {
      before: () => session.extensionRunner.emitToolCall({ type: "tool_call", ...call }),
      after: () => session.extensionRunner.emitToolResult({ type: "tool_result", ...result }),
    };
  };
  /** Runs a writing call, and gives the times of its hooks, and whether it was recorded. */
  async function runCall(id: string): Promise<{ before: number; after: number; isRecorded: boolean }> {
    const hooks = hooksOf(id, "npm run format");
    const before = await time(hooks.before);
    for (let file = 0; file < CHANGED; file++) writeFileSync(join(folderOf(sandbox, file * 97), "0.ts"), `// ${id}\n`);
    const after = await time(hooks.after);
    const last = session.sessionManager.getLeafEntry();
    const data = last?.type === "custom" ? (last.data as { toolCallId?: string; total?: number }) : undefined;
    return { before, after, isRecorded: data?.toolCallId === id && data.total === CHANGED };
  }

  // A call waits only so long for the first snapshot, so calls go on until one is recorded.
  const start = performance.now();
  let first = 0;
  for (let attempt = 0; first === 0; attempt++) {
    const offset = performance.now() - start;
    const { before, isRecorded } = await runCall(`first-${attempt}`);
    if (isRecorded) first = offset + before;
    else if (attempt > 200) throw new Error(`No call was recorded: ${notices.join("\n")}`);
  }
  await sleep(AGE_MS);

  const samples: Record<"status" | "before" | "after" | "reading", number>[] = [];
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    const status = await time(() => git("status", "--porcelain"));
    const { before, after, isRecorded } = await runCall(`write-${round}`);
    if (!isRecorded) throw new Error(`A call was not recorded: ${notices.join("\n")}`);
    const reads = hooksOf(`read-${round}`, "git log --oneline | head");
    samples.push({ status, before, after, reading: await time(() => reads.before().then(reads.after)) });
  }
  const took = (key: keyof (typeof samples)[number]): number => median(samples.slice(WARM_UP).map((one) => one[key]));
  return [
    { name: "A snapshot of 50,000 files, with none changed", value: took("before"), target: 1.5 },
    { name: `A snapshot and its record, with ${CHANGED} changed`, value: took("after"), target: 1.5 },
    { name: "The first snapshot", value: first },
    { name: "Both hooks of a command that only reads", value: took("reading") },
  ].map((figure) => ({ ...figure, baseline: took("status"), baselineName: "git status" }));
}

export default async function changes(): Promise<Figure[]> {
  const sandbox = new Sandbox();
  try {
    return await measure(sandbox);
  } finally {
    await sandbox.dispose();
  }
}
