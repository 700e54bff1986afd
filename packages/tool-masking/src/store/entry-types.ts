// The types of the library's own session entries. A toolset's choices are stored under its `persistKey`.

export const MODE_ENTRY = "toolset-resolution-mode";
export const BASELINE_ENTRY = "toolset-baseline";

export const toolKey = (name: string): string => `toolset-tool:${name}`;
export const sourceKey = (source: string): string => `toolset-source:${source}`;
export const setAsideKey = (source: string): string => `toolset-aside:${source}`;

/** A pattern's choice is for the tools that are registered later. Those that exist get their own. */
export const patternKey = (pattern: string): string => `toolset-pattern:${pattern}`;

export const isUngroupedKey = (key: string): boolean =>
  [toolKey, sourceKey, patternKey].some((toKey) => key.startsWith(toKey("")));

/** The names of the tools that `load_tools` has loaded. */
export const LOADED_ENTRY = "toolset-loaded";
export const PROFILE_ENTRY = "toolset-profile";
export const NOTE_ENTRY = "toolset-note";

/** On demand has keys of its own, so that the library alone reads such a tool as on. */
export const onDemandKey = (kind: "toolset" | "source" | "tool" | "pattern", name: string): string =>
  `toolset-on-demand:${kind}:${name}`;

export const isOnDemandKey = (key: string): boolean => key.startsWith("toolset-on-demand:");
