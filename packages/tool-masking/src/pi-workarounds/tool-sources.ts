// Pi does not document how an MCP tool names its server, or the path of its own MCP extension.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";

const NAMESPACE_PREFIX = "mcp__";

/** `mcp:<server>` for a server's tool, `mcp` for the tools that Pi adds for all servers, and else undefined. */
export function findMcpSource({ namespace, sourceInfo }: ToolInfo): string | undefined {
  if (namespace?.name.startsWith(NAMESPACE_PREFIX)) return `mcp:${namespace.name.slice(NAMESPACE_PREFIX.length)}`;
  return sourceInfo.path === "builtin:mcp" ? "mcp" : undefined;
}
