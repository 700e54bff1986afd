// Depends on the layout of the prompt's codemode section, and on Pi sending the messages that the hook has changed.
import type { ContextWithSystemEvent } from "@earendil-works/pi-coding-agent";
import { LOADER, type Loader } from "../policy/on-demand.ts";

type Messages = ContextWithSystemEvent["messages"];
type Masked = Pick<ReadonlySet<string>, "has" | "keys">;

/** What a tool is called in a codemode script. */
export const scriptName = (name: string): string => name.replace(/^[^A-Za-z_$]|[^\w$]/gu, "_");

/** Pi's codemode section lists every tool with that exposure, active or not. */
function withoutMaskedDeclarations(section: string, masked: Masked): string {
  const names = new Set([...masked.keys()].map(scriptName));
  return section
    .replace(/\n?^### `([\w$]+)`[^]*?\ncodemode tool declaration:\n```ts\n[^]*?\n```$\n?/gm, (block, name: string) =>
      names.has(name) ? "" : block,
    )
    .replace(/^(Tools scripts can call: )(.*)$/m, (_line, label: string, list: string) => {
      const kept = list.split(", ").filter((name) => !names.has(name));
      return kept.length > 0 ? label + kept.join(", ") : "";
    });
}

/** Returns what picks the system messages of each request. A long history is searched only where it has grown. */
export function createSystemMessageFinder(): (messages: Messages) => Messages {
  let indexes: number[] = [];
  let searched = 0;
  let lastTime: number | undefined;
  return (messages) => {
    const hasOnlyGrown =
      messages[searched - 1]?.timestamp === lastTime && indexes.every((index) => messages[index]?.role === "system");
    if (!hasOnlyGrown) indexes = [];
    for (let index = hasOnlyGrown ? searched : 0; index < messages.length; index++)
      if (messages[index]?.role === "system") indexes.push(index);
    searched = messages.length;
    lastTime = messages.at(-1)?.timestamp;
    return indexes.flatMap((index) => messages[index] ?? []);
  };
}

/**
 * Takes masked tools out of a request's whole history: some providers keep a tool declared after its removal.
 * The messages are Pi's copy for this request.
 */
export function stripMasked(messages: Messages, masked: Masked): void {
  for (const message of messages) {
    if (message.role !== "system") continue;
    message.toolsAdded &&= message.toolsAdded.filter(({ name }) => !masked.has(name));
    message.toolsRemoved &&= message.toolsRemoved.filter(({ name }) => !masked.has(name));
    if (message.sections?.codemode) {
      message.sections.codemode = withoutMaskedDeclarations(message.sections.codemode, masked);
    }
  }
}

/**
 * Leaves one declaration of `load_tools`, the present one. An earlier one may name a tool that has gone off since.
 * And Pi has none yet if an MCP server connected after our last hook before the run, though it would run the call.
 */
export function updateLoader(messages: Messages, { declaration }: Loader): void {
  stripMasked(messages, new Set([LOADER]));
  const first = messages.find((message) => message.role === "system");
  if (first && declaration) first.toolsAdded = [...(first.toolsAdded ?? []), declaration];
}
