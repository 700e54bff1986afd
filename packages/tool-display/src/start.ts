import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { TUI } from "@earendil-works/pi-tui";
import { tell } from "@pi-consort/kit/report";
import { createToolCallRegistry, messageOfEntry } from "@pi-consort/pocket-toolcall";
import { createNodeModuleLoader, findModules } from "@pi-consort/pocket-toolcall/node";
import { Board } from "./board.ts";
import { Overwrites } from "./overwrites.ts";
import type { DisplaySession } from "./state.ts";

/** Wires the painter to the session. It only listens: no handler changes a call, a result or a request. */
export async function start(session: DisplaySession, ctx: ExtensionContext, tui: TUI | undefined): Promise<void> {
  const { pi } = session;
  const registry = createToolCallRegistry({ onError: ({ message }) => tell(ctx, message, "warning") });
  const loader = createNodeModuleLoader(registry);
  const syncModules = (): Promise<void> => loader.sync(findModules(pi.getAllTools()));
  const overwrites = new Overwrites(pi);
  const board = new Board(session, registry, overwrites, tui);

  function readBranch(): void {
    const branch = ctx.sessionManager.getBranch();
    board.runs.reset();
    for (const entry of branch) board.runs.add(messageOfEntry(entry));
    overwrites.restore(branch);
  }

  pi.on("session_tree", readBranch);
  pi.on("message_start", ({ message }) => (message.role === "assistant" ? board.setBatch(true) : undefined));
  pi.on("agent_end", () => board.setBatch(false));
  pi.on("message_end", async ({ message }) => {
    board.runs.add(message);
    // A tool may have registered since.
    if (message.role === "assistant" && message.stopReason === "toolUse") await syncModules();
  });
  pi.on("tool_execution_start", async ({ toolName, toolCallId, parentToolCallId, args }) => {
    if (toolName === "write" && !parentToolCallId) await overwrites.note(toolCallId, args, ctx.cwd);
  });
  pi.on("tool_execution_end", ({ toolCallId, isError }) => overwrites.settle(toolCallId, !isError));

  readBranch();
  await syncModules();
  const stopRepainting = registry.onChange(() => board.reword());
  pi.on("session_shutdown", () => {
    stopRepainting();
    loader.dispose();
  });
  session.painter = board;
  for (const attach of session.waiting.splice(0)) attach();
  board.repaint();
}
