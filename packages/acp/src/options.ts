import { resolve } from "node:path";
import { parseArgs } from "node:util";

export const USAGE = `Usage: pi-consort-acp [--pi PATH] [--forward-notify] [-- PI_ARGUMENT…]

Serves Pi to an editor over the Agent Client Protocol, on stdin and stdout.

  --pi PATH         The Pi to run. Default: pi on the PATH
  --forward-notify  Sends the text of extensions' notifications, which may be private
  --login           Opens Pi in this terminal, to sign in with /login
  --version, --help`;

export interface Options {
  /** The program, and the arguments that come before Pi's own. */
  pi: [string, ...string[]];
  piArgs: string[];
  forwardNotify: boolean;
  action: "serve" | "login" | "help" | "version";
}

export function parseOptions(argv: string[]): Options {
  // An editor appends --login to all the other arguments.
  const rest = argv.filter((arg) => arg !== "--login");
  const end = rest.includes("--") ? rest.indexOf("--") : rest.length;
  const flag = { type: "boolean" } as const;
  const { values } = parseArgs({
    args: rest.slice(0, end),
    options: { pi: { type: "string" }, "forward-notify": flag, help: { ...flag, short: "h" }, version: flag },
  });
  // Each child runs in its session's folder.
  const pi = values.pi && /[/\\]|\.[cm]?js$/.test(values.pi) ? resolve(values.pi) : (values.pi ?? "pi");
  return {
    pi: /\.[cm]?js$/.test(pi) ? [process.execPath, pi] : [pi],
    piArgs: rest.slice(end + 1),
    forwardNotify: values["forward-notify"] ?? false,
    action: values.help ? "help" : values.version ? "version" : rest.length < argv.length ? "login" : "serve",
  };
}
