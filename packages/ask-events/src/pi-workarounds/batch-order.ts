/**
 * Pi documents only that a sequential tool does not run beside another. In fact one such tool makes its whole batch
 * run in the model's order, and each call's `tool_call` hooks run only after the call before it has ended.
 */
export const RUNS_BATCH_IN_ORDER = "sequential";
