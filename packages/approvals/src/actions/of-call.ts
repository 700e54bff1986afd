import { existsSync } from "node:fs";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { resolveToolPath } from "@pi-consort/kit/pi-workarounds/tool-paths";
import { pathArgument } from "@pi-consort/session-model/arguments";
import { READING_TOOLS, touchesNothing } from "@pi-consort/kit/pi-workarounds/harmless-tools";
import { findReadPath } from "../pi-workarounds/read-paths.ts";
import type { Access } from "../rules/rule.ts";
import type { Action, FileAction, Scope } from "./action.ts";
import { findShellActions } from "./of-shell.ts";

export interface Call {
  toolName: string;
  input: Record<string, unknown>;
  /** The tool's own word that it changes nothing. */
  isReadOnly?: boolean | undefined;
}

const MCP_READING_TOOLS = new Set(["list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"]);
const NAMES_FILES = /(path|file|file_?name|dir|directory|folder|source|destination)s?$/i;

/** Whether a call is judged without the tool's own word on it. */
export const isKnownTool = (toolName: string): boolean =>
  READING_TOOLS.has(toolName) || ["bash", "edit", "write"].includes(toolName);

function fileAction(access: Access, path: string | undefined, cwd: string, needsPermission: boolean): FileAction {
  const resolved = path === undefined ? undefined : resolveToolPath(cwd, path);
  const given = resolved !== undefined && access === "read" ? findReadPath(resolved) : resolved;
  const files = given === undefined ? undefined : [{ given, real: followLinks(given) }];
  return { kind: "file", access, label: path ?? "a file", files, isCertain: true, needsPermission };
}

/** What another extension's tool seems to do, going by the names of its arguments. This can only stop a call. */
function guessActions(input: Call["input"], isReading: boolean, scope: Scope): Action[] {
  const paths = Object.entries(input)
    .flatMap(([name, value]): unknown => (NAMES_FILES.test(name) ? value : []))
    .filter((value) => typeof value === "string");
  const accesses = [...scope.watched].filter((access) => access === "read" || !isReading);
  const files = accesses.flatMap((access) => paths.map((path) => fileAction(access, path, scope.cwd, false)));
  const commands = typeof input.command === "string" && !isReading ? findShellActions(input.command, scope) : [];
  return [...files, ...commands.map((action) => ({ ...action, needsPermission: false, isGuess: true }))];
}

export function findActions({ toolName, input, isReadOnly }: Call, scope: Scope): Action[] {
  const path = pathArgument(input);
  if (toolName === "bash" && typeof input.command === "string") return findShellActions(input.command, scope);
  if (toolName === "bash" || toolName === "powershell")
    return [{ kind: "unknown", label: `a ${toolName} command that can't be analysed`, needsPermission: true }];
  if (READING_TOOLS.has(toolName)) return [fileAction("read", path || ".", scope.cwd, false)];
  if (toolName === "edit" || toolName === "write") {
    const edit = fileAction("edit", path, scope.cwd, true);
    // Its diff would show a file that must stay unread, and what the model can't read it can't safely replace.
    const alsoReads = scope.watched.has("read") && edit.files?.some(({ real }) => existsSync(real));
    return alsoReads ? [edit, { ...edit, access: "read", needsPermission: false }] : [edit];
  }
  if (touchesNothing(toolName)) return [{ kind: "tool", label: toolName, needsPermission: false }];
  const isReading = isReadOnly === true || MCP_READING_TOOLS.has(toolName);
  return [{ kind: "tool", label: toolName, needsPermission: !isReading }, ...guessActions(input, isReading, scope)];
}
