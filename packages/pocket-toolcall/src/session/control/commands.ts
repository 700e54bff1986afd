// Which slash commands a paired page can run.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { emit, TERMINAL_COMMANDS_CHANNEL } from "@pi-consort/contracts";
import { PI_COMMANDS } from "@pi-consort/kit/pi-workarounds/built-in-commands";
import type { Options } from "../../protocol/control.ts";

/** Pi's own commands that an extension has a way to do. */
const STAND_INS = [
  { name: "compact", description: "Summarise the conversation to make room" },
  { name: "new", description: "Start a new session" },
];

export type CommandKind = "compact" | "new" | "extension" | "terminal-only";

function findTerminalCommands(pi: ExtensionAPI): Set<string> {
  const names = new Set<string>();
  emit(pi.events, TERMINAL_COMMANDS_CHANNEL, { add: (name) => void names.add(name) });
  return names;
}

export function listCommands(pi: ExtensionAPI): Options["commands"] {
  const terminalOnly = findTerminalCommands(pi);
  const offered = pi.getCommands().filter(({ name }) => !terminalOnly.has(name) && !PI_COMMANDS.includes(name));
  return [...STAND_INS, ...offered.map(({ name, description }) => ({ name, description }))];
}

/** Undefined for a message to the model, which a prompt template and a skill are too. */
export function readCommand(
  pi: ExtensionAPI,
  text: string,
): { kind: CommandKind; name: string; args: string } | undefined {
  const [whole, name] = /^\/(\S+)\s*/.exec(text) ?? [];
  if (!whole || !name) return undefined;
  const args = text.slice(whole.length).trimEnd();
  if (name === "compact" || name === "new") return { kind: name, name, args };
  if (PI_COMMANDS.includes(name) || findTerminalCommands(pi).has(name)) return { kind: "terminal-only", name, args };
  const isExtension = pi.getCommands().some((command) => command.name === name && command.source === "extension");
  return isExtension ? { kind: "extension", name, args } : undefined;
}
