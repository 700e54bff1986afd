/** Only the wording of Pi's error tells which registered server no extension connects. */
export function findUnconnectedServer({ event, error }: { event: string; error: string }): string | undefined {
  return event === "register_mcp_server" ? /^MCP server "([\w-]+)"/.exec(error)?.[1] : undefined;
}

/** Pi's refusal of a server's settings, without the path of the extension that gave them. */
export const withoutExtensionPath = (error: string): string => error.replace(/ by extension "[^"]*"/, "");

/** Pi runs a value of an MCP server's settings that starts with `!`, and expands a `$`. A `$` before either stops that. */
export const escapeMcpValue = (value: string): string => value.replace(/^!|\$/g, "$$$&");
