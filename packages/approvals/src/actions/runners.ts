// Programs such as `npx` and `uv run`, which start a command from a project's packages.
import { type FoundCommand, spellWord } from "@pi-consort/shell/commands";

/** By the program's name, or by that and its subcommand. */
export const RUNNER =
  /^(npx|pnpx|bunx|uvx|corepack|cross-env|dotenv|xvfb-run|(npm|pnpm|yarn|bun|bundle|mise|asdf) (exec|dlx|x)|(uv|poetry|pipenv|pdm|hatch|pipx|pixi|conda) run)$/;

/** These start the command that follows, on macOS and in Git Bash. */
const SYSTEM_RUNNER = /^(caffeinate|arch|xcrun|winpty|wsl)$/;

/** What cmd or PowerShell is given. Read as bash, a plain command comes out right. */
function findWindowsScript({ name, args }: FoundCommand): string | undefined {
  if (!/^(cmd|powershell|pwsh)$/.test(name)) return undefined;
  const start = args.findIndex((arg) => /^(\/+[ck]|-c|-command)$/i.test(arg ?? "")) + 1;
  return start === 0
    ? undefined
    : args
        .slice(start)
        .map((word) => word?.replaceAll("\\", "/") ?? '"$unknown"')
        .join(" ");
}

/** The commands that a runner may start, as scripts. After an option there are two, since it may take a value. */
export function findRunScripts(command: FoundCommand): string[] {
  const { name, args } = command;
  const windowsScript = findWindowsScript(command);
  if (windowsScript !== undefined) return [windowsScript];
  const runsModule = /^python[\d.]*$/.test(name) && args[0] === "-m";
  const subcommandAt = args.slice(0, 5).findIndex((arg) => RUNNER.test(`${name} ${arg}`));
  if (!runsModule && subcommandAt < 0 && !RUNNER.test(name) && !SYSTEM_RUNNER.test(name)) return [];
  const rest = args.slice(runsModule ? 1 : subcommandAt + 1);
  const scripts: string[] = [];
  for (const [at, arg] of rest.slice(0, 12).entries()) {
    if (arg?.startsWith("-")) continue;
    scripts.push(
      rest
        .slice(at)
        .map((word) => (word === undefined ? '"$unknown"' : spellWord(word)))
        .join(" "),
    );
    if (!/^-(-?\w[\w-]*)$/.test(rest[at - 1] ?? "")) break;
  }
  return scripts;
}
