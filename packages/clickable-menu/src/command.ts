import { existsSync } from "node:fs";
import type { ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { emit, TERMINAL_COMMANDS_CHANNEL } from "@pi-consort/contracts";
import { checkbox } from "@pi-consort/contracts/prompt";
import { configPaths } from "@pi-consort/kit/config/paths";
import { listedItems, pick } from "@pi-consort/kit/picker";
import { type Report, report, tell } from "@pi-consort/kit/commands/report";
import { count, messageOf, oneLine } from "@pi-consort/session-model/text";
import { usage, withUsage } from "@pi-consort/kit/commands/usage";
import { runAction } from "./actions/index.ts";
import { needsTerminal, putInEditor } from "./actions/slash-command.ts";
import { CONFIG_FILE, type MenuSession, ownCommandName } from "./session.ts";
import { type MenuConfig, readMenuConfig } from "./config.ts";
import { buildEntries, collectContributions, type Entry, piCommandEntries } from "./entries.ts";

const SYNTAX = "/menu [reload | path]";

/** Reads the config, and tells the user of problems that they have not yet seen. */
export function readConfig(session: MenuSession, ctx: ExtensionContext): MenuConfig {
  const config = readMenuConfig(ctx, session.lastGood);
  if (config.problems && config.problems !== session.toldProblems) tell(ctx, config.problems, "warning");
  session.toldProblems = config.problems;
  return config;
}

function listing(title: string, entries: readonly Entry[]): string {
  const lines = entries.flatMap((entry, index) => [
    ...(entry.group === entries[index - 1]?.group ? [] : [oneLine(entry.group ?? "")]),
    `  ${checkbox(entry.checked)}${oneLine(entry.label)}`,
  ]);
  return [`${oneLine(title)} (${count(entries.length, "item")})`, ...lines].join("\n");
}

async function choose(session: MenuSession, ctx: ExtensionCommandContext): Promise<Entry | undefined> {
  const { pi } = session;
  const config = readConfig(session, ctx);
  const terminalCommands = new Set<string>();
  emit(pi.events, TERMINAL_COMMANDS_CHANNEL, { add: (name) => void terminalCommands.add(name) });
  const unlisted = new Set([ownCommandName(pi), ...(ctx.mode === "tui" ? [] : terminalCommands)]);
  const told = new Set<string>();
  const load = async (): Promise<Entry[]> => {
    const sections = await collectContributions(pi, ctx, (problem) => {
      if (!told.has(problem)) tell(ctx, problem, "warning");
      told.add(problem);
    });
    const commands = pi.getCommands().filter(({ name }) => !unlisted.has(name));
    const entries = buildEntries(config.items, sections, commands);
    // From any editor but the terminal's, one of Pi's own commands would reach the model as text.
    if (ctx.mode !== "tui") return entries;
    const mark = (entry: Entry): Entry => ({ ...entry, terminalOnly: needsTerminal(entry.action, terminalCommands) });
    return [...entries.map(mark), ...piCommandEntries()];
  };
  return pick(pi, ctx, {
    title: config.title,
    warning: config.problems ? "The config has problems. /menu reload lists them." : undefined,
    numbered: true,
    closeKey: session.shortcut,
    load,
    toggle: (entry) => entry.run?.(ctx),
    list: (entries) => withUsage({ text: listing(config.title, listedItems(entries)) }, SYNTAX),
  });
}

async function open(session: MenuSession, ctx: ExtensionCommandContext): Promise<void> {
  try {
    const entry = await choose(session, ctx);
    if (entry?.action) await runAction(session, entry.action, ctx);
    else if (entry?.editorLine) putInEditor(session, entry.editorLine, ctx);
    else await entry?.run?.(ctx);
  } catch (error) {
    if (session.ended.aborted) return;
    report(session.pi, ctx, { text: "The menu item failed.", detail: messageOf(error), level: "error" });
  }
}

function reload(session: MenuSession, ctx: ExtensionContext): Report {
  const { items, problems, shortcut } = readMenuConfig(ctx, session.lastGood);
  session.toldProblems = problems;
  const rebind = ctx.mode === "tui" && shortcut !== session.shortcut ? " The shortcut changes at Pi's /reload." : "";
  const inForce = `${count(items.length, "item")} of yours`;
  return problems
    ? { text: `The menu's config has problems; the menu has ${inForce}.${rebind}`, detail: problems, level: "warning" }
    : { text: `The menu has ${inForce}.${rebind}` };
}

export async function runCommand(session: MenuSession, args: string, ctx: ExtensionCommandContext): Promise<void> {
  const say = (answer: Report): void => report(session.pi, ctx, answer);
  switch (args.trim().toLowerCase()) {
    case "":
      return open(session, ctx);
    case "reload":
      return say(reload(session, ctx));
    case "path": {
      const paths = configPaths(CONFIG_FILE, ctx).map((path) => (existsSync(path) ? path : `${path} (not there)`));
      return say({
        text: `The menu reads ${CONFIG_FILE} in Pi's agent directory and in a trusted project.`,
        detail: paths.join("\n"),
      });
    }
    default:
      return say(usage(SYNTAX, args));
  }
}
