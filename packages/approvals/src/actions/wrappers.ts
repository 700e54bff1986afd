// The wrappers and variables that an allowed command may have without a rule of their own.
import type { FoundCommand } from "@pi-consort/shell/commands";
import { HARMLESS_VARIABLE } from "@pi-consort/shell/variables";

/** These tune a program's output or its build. None of them names code to load, or a host to talk to. */
const TUNING_VARIABLES = new Set(
  `CGO_ENABLED CLICOLOR DEBUG GOARCH GOOS NODE_ENV NODE_NO_WARNINGS PYTHONDONTWRITEBYTECODE
  PYTHONUNBUFFERED RUST_BACKTRACE RUST_LOG TERM`.split(/\s+/),
);
const RUNS_UNCHANGED = new Set("builtin command eval ionice nice nohup stdbuf timeout xargs".split(" "));

export function isHarmlessVariable(name: string): boolean {
  return TUNING_VARIABLES.has(name) || HARMLESS_VARIABLE.test(name);
}

export const variableName = (assignment: string): string => /^\w*/.exec(assignment)?.[0] ?? "";

export function hasHarmlessVariables({ assignments }: FoundCommand): boolean {
  return assignments.every((assignment) => isHarmlessVariable(variableName(assignment)));
}

/** Whether a command does nothing but start `inner`, which is judged on its own. */
export function isPlainWrapper(wrapper: FoundCommand, inner: FoundCommand): boolean {
  const { program, name, args } = wrapper;
  if (![name, `/bin/${name}`, `/usr/bin/${name}`].includes(program)) return false;
  if (name === "sh" || name === "bash")
    return args.slice(0, -1).every((arg) => /^(-[celoux]+|pipefail)$/.test(arg ?? ""));
  const ownArgs = args.slice(0, args.length - inner.args.length - 1);
  if (name === "env") return ownArgs.every((arg) => arg?.includes("=") && isHarmlessVariable(variableName(arg)));
  if (name === "time") return ownArgs.every((arg) => arg === "-p" || arg === "-v");
  return RUNS_UNCHANGED.has(name);
}

/** The files of a plain `tee`, which is judged as a redirection to them would be. */
export function findTeeFiles({ program, args }: FoundCommand): string[] | undefined {
  const files = args.filter((arg) => arg !== "-a" && !/^\/dev\/(null|stdout|stderr)$/.test(arg ?? ""));
  return program === "tee" && files.every((file): file is string => /^[^-*?[]/.test(file ?? "")) ? files : undefined;
}

/** Each variable that it sets is judged on its own. */
export const onlyExports = ({ program, cautiousWords }: FoundCommand): boolean =>
  program === "export" && cautiousWords.slice(1).every((word) => /^\w+=/.test(word ?? ""));
