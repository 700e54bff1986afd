import { oneLine, shortLine } from "@pi-consort/session-model/text";
import { pathArgument } from "@pi-consort/session-model/arguments";
import { argsPreview } from "./args.ts";
import type { Args, Kind, ToolCallSpec } from "./types.ts";

const MAX_PATH = 160;

const text = (value: unknown, limit = 160): string => (typeof value === "string" ? shortLine(value, limit) : "");
const number = (value: unknown): string => (typeof value === "number" ? String(value) : text(value, 20));
const search = (args: Args): string => [text(args.pattern), path(args)].filter(Boolean).join("  ");
const command = (args: Args): string => text(args.command, 140);

/** A long path keeps its end, where the file's name is. */
function path(args: Args): string {
  const whole = oneLine(pathArgument(args)?.slice(-4096) ?? "");
  return whole.length <= MAX_PATH ? whole : `…${whole.slice(-MAX_PATH + 20).replace(/^[\udc00-\udfff]/, "")}`;
}

function readRange(args: Args): string {
  const [offset, limit] = [number(args.offset), number(args.limit)];
  return `${path(args)}${offset && `:${offset}${limit && `+${limit}`}`}`;
}

function firstCodeLine({ code }: Args): string {
  return typeof code === "string" ? text(/^[ \t]*(?!\/\/)\S.*/m.exec(code.slice(0, 4096))?.[0], 140) : "";
}

function builtIn(tool: string, subject: (args: Args) => string, kind: Kind, icon?: string): ToolCallSpec {
  return { tool, icon, label: () => tool, subject, summary: () => kind };
}

/** These take any arguments, even half-streamed ones, leave them as they are, and give plain text. */
export const BUILT_INS: readonly ToolCallSpec[] = [
  builtIn("read", readRange, { verb: "read", noun: "file", by: "path" }, "▤"),
  builtIn("edit", path, { verb: "edited", noun: "file", by: "path" }, "✎"),
  builtIn("write", path, { verb: "wrote", noun: "file", by: "path" }, "✎"),
  builtIn("bash", command, { verb: "ran", noun: "command" }, ">_"),
  builtIn("powershell", command, { verb: "ran", noun: "command" }, ">_"),
  builtIn("grep", search, { verb: "searched" }),
  builtIn("find", search, { verb: "searched" }),
  builtIn("ls", argsPreview, { verb: "listed", noun: "folder", by: "path" }),
  builtIn("codemode", firstCodeLine, { verb: "ran", noun: "script" }),
];
