import spawn from "cross-spawn";

/** Gives a program's output, or throws with what it printed. */
export function output(command: string, args: string[], cwd = "."): string {
  const { status, stdout, stderr, error } = spawn.sync(command, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
  if (error) throw error;
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stdout}${stderr}`.trim());
  return stdout;
}

/** Runs a program in the user's terminal, where it may ask for a second factor. */
export function succeeds(command: string, args: string[]): boolean {
  return spawn.sync(command, args, { stdio: "inherit" }).status === 0;
}

export const git = (...args: string[]): string => output("git", args);

/** For a question that git answers with a failure, such as whether it has a commit or a remote. */
export function tryGit(...args: string[]): string | undefined {
  const { status, stdout } = spawn.sync("git", args, { encoding: "utf8", maxBuffer: Infinity });
  return status === 0 ? stdout : undefined;
}

export const hasCommit = (commit: string): boolean => tryGit("cat-file", "-e", `${commit}^{commit}`) !== undefined;

/** Runs a script's work. The problems that it returns or throws are printed without a stack, and fail the script. */
export async function runScript(work: () => string[] | Promise<string[]>): Promise<void> {
  let problems: string[];
  try {
    problems = await work();
  } catch (error) {
    problems = [error instanceof Error ? error.message : String(error)];
  }
  for (const problem of problems) console.error(problem);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
