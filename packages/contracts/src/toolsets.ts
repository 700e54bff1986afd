import { isOptional, isRecord, isText } from "./shape.ts";

/** A toolset went on or off. */
export const TOOLSET_CHANGED_CHANNEL = "toolset:changed";
/** A toolset's state was read from the session: at its start, on reload, and after `/tree`. */
export const TOOLSET_RESTORED_CHANNEL = "toolset:restored";
/** How bundled copies of tool-masking find the session's one registry. Not for other use. */
export const TOOLSET_REGISTRY_CHANNEL = "pi-consort:toolset-registry";

export interface ToolsetChangedEvent {
  id: string;
  enabled: boolean;
  /** The tool that changed. Only on the extra events that `emitMemberEvents` asks for. */
  member?: string;
}

export interface ToolsetRegistryQuery {
  /** Called before `emit` returns. */
  provide(registry: object): void;
}

export function isToolsetChangedEvent(value: unknown): value is ToolsetChangedEvent {
  return (
    isRecord(value) && isText(value.id) && typeof value.enabled === "boolean" && isOptional(value.member, "string")
  );
}

export function isToolsetRegistryQuery(value: unknown): value is ToolsetRegistryQuery {
  return isRecord(value) && typeof value.provide === "function";
}
