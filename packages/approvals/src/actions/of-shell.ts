import { type FoundCommand, findCommands, type FoundCommands } from "@pi-consort/session-model/shell/commands";
import { commandOnlyReads, isReadOnlyCommand } from "@pi-consort/session-model/shell/read-only";
import type { Action, Scope } from "./action.ts";
import { findFileActions } from "./shell-files.ts";
import { hasHarmlessVariables, isHarmlessVariable, isPlainWrapper, variableName } from "./trimmings.ts";

/** Far above any real command. The parser has its own limits for length and nesting. */
const MOST_COMMANDS = 2000;

function findCommandActions(commands: readonly FoundCommand[]): Action[] {
  const started = new Map(commands.map((command) => [command.launcher, command]));
  return commands.map((command) => {
    const { program, args, text, assignments } = command;
    const inner = started.get(command);
    // The variable is an action of its own.
    const onlyExports = args.length === 1 && /^export \w+=/.test(text);
    const isHarmless = onlyExports || (inner && isPlainWrapper(command, inner)) || commandOnlyReads([program, ...args]);
    const needsPermission = !(isHarmless && hasHarmlessVariables(command));
    return { kind: "command", command, label: [...assignments, text].join(" "), needsPermission };
  });
}

/** A variable that is not set for one command alone can change what any later command does. */
function findVariableActions({ commands, variables }: FoundCommands): Action[] {
  const uses = new Map<string, number>();
  const countUse = (name: string, by: number): void => void uses.set(name, (uses.get(name) ?? 0) + by);
  for (const name of variables) countUse(name, 1);
  for (const { assignments } of commands) for (const assignment of assignments) countUse(variableName(assignment), -1);
  return [...uses]
    .filter(([name, left]) => left > 0 && !isHarmlessVariable(name))
    .map(([name]) => ({ kind: "variable", label: `setting ${name}`, needsPermission: true }));
}

export function findShellActions(script: string, scope: Scope): Action[] {
  const all = findCommands(script);
  const { commands, readFiles, writtenFiles } = all;
  const isTooLong = commands.length + readFiles.length + writtenFiles.length > MOST_COMMANDS;
  const found = isTooLong
    ? { ...all, commands: commands.slice(0, MOST_COMMANDS), readFiles: [], writtenFiles: [] }
    : all;
  const actions: Action[] = [
    { kind: "tool", label: "bash", needsPermission: false },
    ...findCommandActions(found.commands),
    ...findVariableActions(all),
    ...findFileActions(script, found, scope),
  ];
  if (isTooLong || !found.isComplete)
    return [...actions, { kind: "unknown", label: "a part that can't be known before it runs", needsPermission: true }];
  const onlyReads = actions.some(({ needsPermission }) => needsPermission) && isReadOnlyCommand(script);
  return onlyReads ? actions.map((action) => ({ ...action, needsPermission: false })) : actions;
}
