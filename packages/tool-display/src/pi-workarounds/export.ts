/**
 * `/export` uses the same renderers, and does not say so. It first draws a call as started, while on the screen a
 * row is first drawn before its call starts. So ask this of a row's first context.
 */
export const isDrawnForExport = (firstContext: { executionStarted: boolean }): boolean => firstContext.executionStarted;
