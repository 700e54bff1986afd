/** Pi runs a value of an MCP server's settings that starts with `!`, and expands a `$`. A `$` before either stops that. */
export const escapeMcpValue = (value: string): string => value.replace(/^!|\$/g, "$$$&");
