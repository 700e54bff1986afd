export * from "./ask.ts";
export { type Channel, emit, type EventBus, on, type Payload } from "./bus.ts";
export * from "./calls.ts";
export * from "./commands.ts";
export * from "./menu.ts";
export * from "./request.ts";
export * from "./toolsets.ts";
export * from "./xai-tools.ts";
