import { execaSync } from "execa";

/** Gives a program's output, or throws with what it printed. */
export function output(command: string, args: string[], cwd = "."): string {
  return execaSync(command, args, { cwd, stripFinalNewline: false }).stdout;
}

/** Runs a program in the user's terminal, where it may ask for a second factor. */
export function succeeds(command: string, args: string[]): boolean {
  return !execaSync(command, args, { stdio: "inherit", reject: false }).failed;
}

export const git = (...args: string[]): string => output("git", args);

/** For a question that git answers with a failure, such as whether it has a commit or a remote. */
export function tryGit(...args: string[]): string | undefined {
  const { failed, stdout } = execaSync("git", args, { stripFinalNewline: false, reject: false });
  return failed ? undefined : stdout;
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
