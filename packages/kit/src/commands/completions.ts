import type { ExtensionAPI, RegisteredCommand } from "@earendil-works/pi-coding-agent";
import { COMPLETIONS_CHANNEL, on } from "@pi-consort/contracts";

type Complete = NonNullable<RegisteredCommand["getArgumentCompletions"]>;

/** Offers a command's completions to other surfaces too, since Pi asks for them only in its terminal. */
export function shareCompletions(pi: ExtensionAPI, name: string, complete: Complete): Complete {
  on(pi.events, COMPLETIONS_CHANNEL, ({ command, typed, provide }) => {
    if (command === name) provide(complete(typed));
  });
  return complete;
}

/**
 * For a command that mostly runs alone. Enter takes a completion that shows, so there is none before the first letter
 * of a word, or after its last.
 */
export function completeWords(descriptions: Record<string, string>): Complete {
  return (typed) => {
    const start = typed.trim().toLowerCase();
    const found = Object.entries(descriptions).filter(([word]) => start && word !== start && word.startsWith(start));
    return found.length > 0 ? found.map(([word, description]) => ({ value: word, label: word, description })) : null;
  };
}
