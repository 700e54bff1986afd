import type { ToolRendererResolver, ToolRenderers } from "@earendil-works/pi-coding-agent";
import { type Component, Container } from "@earendil-works/pi-tui";
import { overrideFor } from "./overrides.ts";
import { isDrawnForExport } from "./pi-workarounds/export.ts";
import { createStockRendererCheck } from "./pi-workarounds/stock-renderers.ts";
import type { CallState, DisplaySession, Drawn } from "./state.ts";

const NO_LINES: readonly string[] = [];
const NOTHING: Component = { render: () => NO_LINES, invalidate: () => undefined };

/** After a reload Pi builds its rows before the session starts, so a row finds its painter when it is drawn. */
class Slot implements Component {
  readonly call: CallState;
  row: Drawn | undefined;
  private readonly session: DisplaySession;

  constructor(session: DisplaySession, call: CallState) {
    this.session = session;
    this.call = call;
    this.row = call.isExport ? undefined : session.painter?.rowFor(call);
    if (!call.isExport) session.drawnCalls.add(call.context.toolCallId);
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
    state.slot ??= new Slot(session, { name, theme, context, revision: 0, isExport: isDrawnForExport(context) });
    Object.assign(state.slot.call, { theme, context }).revision++;
    return state.slot;
  }
  return {
    renderShell: "self",
    renderCall(_args, theme, context) {
      const slot = update(theme, context);
      // The session does not hold a call that is still streaming.
      if (context.argsComplete || context.executionStarted) slot.row?.findItem();
      return slot.call.isExport ? (session.painter?.exported(slot.call, "call") ?? NOTHING) : slot;
    },
    renderResult(result, _options, theme, context) {
      const { call, row } = update(theme, context);
      call.result = result;
      row?.findItem();
      return call.isExport ? (session.painter?.exported(call, "result") ?? NOTHING) : NOTHING;
    },
  };
}

/** A tool's own renderer can't tell a call that a gate refused from one that failed, or takes it for a success. */
function withDenials(session: DisplaySession, name: string, theirs: ToolRenderers): ToolRenderers {
  const { renderCall, renderResult } = theirs;
  function findDenial(call: Pick<CallState, "theme" | "context" | "result">): Component | undefined {
    if (!call.context.isError) return undefined;
    if (!session.painter) session.waiting.push(call.context.invalidate);
    return session.painter?.denial({ ...call, name, revision: 0, isExport: isDrawnForExport(call.context) });
  }
  if (renderResult)
    return {
      ...theirs,
      renderResult: (result, options, theme, context) =>
        findDenial({ theme, context, result }) ?? renderResult(result, options, theme, context),
    };
  if (!renderCall) return theirs;
  return {
    ...theirs,
    renderCall(args, theme, context) {
      const denial = findDenial({ theme, context });
      if (!denial) return renderCall(args, theme, context);
      const both = new Container();
      both.addChild(renderCall(args, theme, { ...context, lastComponent: undefined }));
      both.addChild(denial);
      return both;
    },
  };
}

export function createResolver(session: DisplaySession): ToolRendererResolver {
  const isStockRenderer = createStockRendererCheck();

  function bringsItsOwn(name: string, theirs: ToolRenderers | undefined): boolean {
    if (!theirs?.renderCall && !theirs?.renderResult) return false;
    const isStock = isStockRenderer(name, theirs);
    if (isStock !== undefined) return !isStock;
    const tool = session.pi.getAllTools().find((one) => one.name === name);
    return tool ? tool.sourceInfo.source !== "builtin" : !name.startsWith("mcp__");
  }

  return (name, next) => {
    if (session.mode !== undefined && session.mode !== "tui") return next();
    const { renderer } = overrideFor(session.userTools, name);
    const theirs = renderer === "row" ? undefined : next();
    if (renderer !== "own" && !bringsItsOwn(name, theirs)) return rowRenderers(session, name);
    return theirs && withDenials(session, name, theirs);
  };
}
