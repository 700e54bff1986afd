import { isRecord } from "./record.ts";

/** The path that a call names. Extensions that replace Pi's tools spell the argument in their own ways. */
export function pathArgument(args: unknown): string | undefined {
  const path = isRecord(args) ? (args.path ?? args.file_path ?? args.filePath) : undefined;
  return typeof path === "string" ? path : undefined;
}

export const isShellTool = (name: string): boolean => name === "bash" || name === "powershell";
