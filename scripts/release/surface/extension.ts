// What an extension registers in a real Pi.
import type { Sandbox } from "../../../packages/testkit/src/sandbox.ts";
import { startSession } from "../../../packages/testkit/src/session.ts";

export interface Registered {
  /** By the title of their section in surface.txt. */
  names: Record<string, string[]>;
  /** The schema of each tool's parameters. */
  tools: Record<string, unknown>;
}

export async function loadExtension(sandbox: Sandbox, entry: string): Promise<Registered> {
  const { session, errors } = await startSession(sandbox, { paths: [entry], mode: "tui" });
  const [extension] = session.resourceLoader.getExtensions().extensions;
  if (!extension || errors.length > 0) throw new Error(`Pi could not load ${entry}: ${errors.join("\n")}`);
  const commands = [...extension.commands].map(async ([name, command]) => {
    // Some commands offer a word only from its first letter on.
    const starts = ["", ...Array.from("abcdefghijklmnopqrstuvwxyz")];
    const offers = await Promise.all(
      starts.map(async (start) => (await command.getArgumentCompletions?.(start)) ?? []),
    );
    return [`/${name}`, ...offers.flat().map(({ value }) => `/${name} ${value.trim()}`)];
  });
  const tools = [...extension.tools].map(([name, { definition }]) => [name, definition.parameters] as const);
  return {
    names: {
      commands: (await Promise.all(commands)).flat(),
      tools: [...extension.tools.keys()],
      flags: [...extension.flags.keys()],
      "flag types": [...extension.flags].map(([name, { type }]) => `${name} ${type}`),
      shortcuts: [...extension.shortcuts.keys()],
      providers: session.modelRuntime.getRegisteredProviderIds().filter((id) => id !== "scripted"),
    },
    tools: Object.fromEntries(tools.sort(([one], [other]) => (one < other ? -1 : 1))),
  };
}
