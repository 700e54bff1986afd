import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteProvider } from "@earendil-works/pi-tui";

/**
 * Pi has no getter for its editor's completions, which know where `fd` is. But it calls a new wrapper at once, with the
 * current provider. A wrapper can't be removed, so call this once in a session.
 */
export function borrowAutocompleteProvider(ui: ExtensionUIContext): AutocompleteProvider | undefined {
  let borrowed: AutocompleteProvider | undefined;
  ui.addAutocompleteProvider((current) => (borrowed = current));
  return borrowed;
}
