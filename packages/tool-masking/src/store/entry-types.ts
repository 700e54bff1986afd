// The types of the library's own session entries. A toolset's choices are stored under its `persistKey`.

export const MODE_ENTRY = "toolset-resolution-mode";
export const BASELINE_ENTRY = "toolset-baseline";

export const toolKey = (name: string): string => `toolset-tool:${name}`;
export const sourceKey = (source: string): string => `toolset-source:${source}`;
export const setAsideKey = (source: string): string => `toolset-aside:${source}`;

export const isUngroupedKey = (key: string): boolean => key.startsWith(toolKey("")) || key.startsWith(sourceKey(""));
