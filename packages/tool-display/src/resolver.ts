import * as pi from "@earendil-works/pi-coding-agent";
import type { ToolRenderers } from "@earendil-works/pi-coding-agent";
import type { Component } from "@earendil-works/pi-tui";
import { overrideFor } from "./presets.ts";
import type { CallState, DisplaySession, Drawn } from "./state.ts";

const NO_LINES: readonly string[] = [];
const NOTHING: Component = { render: () => NO_LINES, invalidate: () => undefined };

const STOCK_TOOLS = new Map<string, (cwd: string) => object>(
  Object.entries({
    read: pi.createReadToolDefinition,
    bash: pi.createBashToolDefinition,
    powershell: pi.createPowerShellToolDefinition,
    edit: pi.createEditToolDefinition,
    write: pi.createWriteToolDefinition,
    grep: pi.createGrepToolDefinition,
    find: pi.createFindToolDefinition,
    ls: pi.createLsToolDefinition,
  }),
);

/** After a reload Pi builds its rows before the session starts, so a row finds its painter when it is drawn. */
class Slot implements Component {
  readonly call: CallState;
  private readonly session: DisplaySession;
  private row: Drawn | undefined;

  constructor(session: DisplaySession, call: CallState) {
    this.session = session;
    this.call = call;
    this.row = call.isExport ? undefined : session.painter?.rowFor(call);
    if (!session.painter) session.waiting.push(() => this.attach());
  }

  render(width: number): readonly string[] {
    return this.row?.render(width) ?? NO_LINES;
  }

  handleMouse: Component["handleMouse"] = (event) => this.row?.handleMouse?.(event);

  invalidate(): void {
    this.call.revision++;
  }

  private attach(): void {
    this.row = this.session.painter?.rowFor(this.call);
  }
}

function rowRenderers(session: DisplaySession, name: string): ToolRenderers {
  function update(theme: CallState["theme"], context: CallState["context"]): Slot {
    const state = context.state as { slot?: Slot };
    // On the screen, a row is first drawn before its call has started.
    state.slot ??= new Slot(session, { name, theme, context, revision: 0, isExport: context.executionStarted });
    Object.assign(state.slot.call, { theme, context }).revision++;
    return state.slot;
  }
  return {
    renderShell: "self",
    renderCall(_args, theme, context) {
      const slot = update(theme, context);
      return slot.call.isExport ? (session.painter?.exported(slot.call, "call") ?? NOTHING) : slot;
    },
    renderResult(result, _options, theme, context) {
      const { call } = update(theme, context);
      call.result = { content: result.content, details: result.details, isError: context.isError };
      return call.isExport ? (session.painter?.exported(call, "result") ?? NOTHING) : NOTHING;
    },
  };
}

/** Pi makes its renderers afresh each time, so they are known by their source. */
const sourceOf = ({ renderCall, renderResult }: ToolRenderers): string =>
  `${String(renderCall)}${String(renderResult)}`;

export function createResolver(session: DisplaySession): pi.ToolRendererResolver {
  const stockSources = new Map<string, string>();

  function bringsItsOwn(name: string, theirs: ToolRenderers | undefined): boolean {
    if (!theirs?.renderCall && !theirs?.renderResult) return false;
    const createStock = STOCK_TOOLS.get(name);
    if (createStock) {
      if (!stockSources.has(name)) stockSources.set(name, sourceOf(createStock(".")));
      return sourceOf(theirs) !== stockSources.get(name);
    }
    const tool = session.pi.getAllTools().find((one) => one.name === name);
    return tool ? tool.sourceInfo.source !== "builtin" : !name.startsWith("mcp__");
  }

  return (name, next) => {
    if (session.mode !== undefined && session.mode !== "tui") return next();
    const { renderer } = overrideFor(session.userTools, name);
    const theirs = renderer === "row" ? undefined : next();
    return renderer === "own" || bringsItsOwn(name, theirs) ? theirs : rowRenderers(session, name);
  };
}
