// The entry `@pi-consort/contracts/prompt`: asking the user, and showing prompts on a surface of your own.
export * from "./prompt/ask-user.ts";
export { findPromptProblem } from "./prompt/check-prompt.ts";
export { onPromptMessage, type PromptHost } from "./prompt/connection.ts";
export { type PromptDialogs, showInDialogs } from "./prompt/dialogs.ts";
export type { PromptKeybindings } from "./prompt/keys.ts";
export type * from "./prompt/kinds.ts";
export type { PromptTerminal } from "./prompt/pi-workarounds/guarded-dialogs.ts";
export * from "./prompt/read-reply.ts";
export { askInSteps, type AskStep, checkbox, type Step, type StepAnswer, type StepOptions } from "./prompt/steps.ts";
export * from "./prompt/surface.ts";
export * from "./prompt/text.ts";
export * from "./prompt/typing-guard.ts";
