/** Model names that pi-xai-oauth's users may have in their settings. They resolve, but are not listed. */
export const ALIASES = new Map([
  ["grok-4.5-latest", "grok-4.5"],
  ["grok-build-latest", "grok-4.5"],
  ["grok-composer-2.5-fast", "grok-4.5"],
  ["grok-latest", "grok-4.3"],
  ["grok-4.3-latest", "grok-4.3"],
]);
