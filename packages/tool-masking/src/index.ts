import { TOOLSET_CHANGED_CHANNEL, TOOLSET_RESTORED_CHANNEL } from "@pi-consort/contracts";

export const TOOLSET_EVENTS = { changed: TOOLSET_CHANGED_CHANNEL, restored: TOOLSET_RESTORED_CHANNEL } as const;

export type { ToolsetChangedEvent } from "@pi-consort/contracts";
export * from "./defaults.ts";
export { parseToolsetDefaults } from "./store/settings-files.ts";
export { MalformedSettingsError } from "./store/write-settings.ts";
export * from "./toolsets.ts";
export type * from "./types.ts";
