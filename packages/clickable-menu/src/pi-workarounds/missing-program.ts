import type { ExecResult } from "@earendil-works/pi-coding-agent";

/** `pi.exec` has no field for a program that was not found. It puts Node's message in place of the error output. */
export const isMissingProgram = (command: string, { stderr }: ExecResult): boolean =>
  stderr === `spawn ${command} ENOENT`;
