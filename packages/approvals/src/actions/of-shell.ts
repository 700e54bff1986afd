import { type FoundCommand, findCommands, type FoundCommands } from "@pi-consort/session-model/shell/commands";
import { commandOnlyReads, isLocalFile } from "@pi-consort/session-model/shell/read-only";
import type { Action, Scope } from "./action.ts";
import { findFileActions } from "./shell-files.ts";
import { hasHarmlessVariables, isHarmlessVariable, isPlainWrapper, variableName } from "./trimmings.ts";

/** Far above any real command. The parser has its own limits for length and nesting. */
const MOST_COMMANDS = 2000;

function findCommandActions(commands: readonly FoundCommand[]): Action[] {
  const started = new Map(commands.map((command) => [command.launcher, command]));
  const reading = new Set<FoundCommand | undefined>();
  return commands.map((command) => {
    const { cautiousWords, text, assignments } = command;
    const inner = started.get(command);
    // A command only reads if all that it starts does.
    if (reading.has(command.launcher) || commandOnlyReads(cautiousWords)) reading.add(command);
    const isHarmless = reading.has(command) || (inner && isPlainWrapper(command, inner));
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
    .map(([name]) => ({ kind: "other", label: `setting ${name}`, needsPermission: true }));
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
    ...found.readFiles
      .filter((file) => !isLocalFile(file))
      .map((file): Action => ({ kind: "other", label: `< ${file ?? "…"}`, needsPermission: true })),
    ...findFileActions(script, found, scope),
  ];
  if (isTooLong || !found.isComplete)
    return [...actions, { kind: "unknown", label: "a part that can't be known before it runs", needsPermission: true }];
  return actions;
}
