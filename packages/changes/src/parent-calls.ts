// A Pi that a call starts, such as a subagent, learns of that call from its environment.

const VARIABLE = "PI_CONSORT_PARENT_CALLS";
/** Marks a call that can start a Pi only in another process. */
export const SHELL_MARK = "-shell";

const readAll = (): string[] => process.env[VARIABLE]?.match(/[\w-]+/g) ?? [];

/** The calls that a session which starts now runs under. Each id begins with that of its process. */
export const readParentCalls = (): string[] =>
  readAll().filter((id) => parseInt(id) !== process.pid || !id.endsWith(SHELL_MARK));

export function setCallOpen(id: string, isOpen: boolean): void {
  const ids = [...readAll().filter((one) => one !== id), ...(isOpen ? [id] : [])];
  if (ids.length > 0) process.env[VARIABLE] = ids.join(" ");
  else Reflect.deleteProperty(process.env, VARIABLE);
}
