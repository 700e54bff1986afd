#!/usr/bin/env node
import { messageOf } from "@pi-consort/session-model/text";
import { execaSync } from "execa";
import { Bridge, INFO } from "./bridge.ts";
import { type Options, parseOptions, USAGE } from "./options.ts";
import { cannotRun, findPi } from "./pi/program.ts";
import { stdioStream } from "./stdio.ts";

function serve(options: Options): void {
  const bridge = new Bridge(options);
  const end = (): void => void bridge.close().then(() => process.exit(0));
  void bridge.connect(stdioStream()).then(end, end);
  process.stdout.on("error", end);
  process.stderr.on("error", () => undefined);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, end);
}

function login({ pi, piArgs }: Options): void {
  const { file, first, env } = findPi(pi);
  process.stdout.write("Type /login to sign in, then /quit.\n");
  const args = [...first, ...piArgs, "--no-session"];
  const { exitCode = 1, code } = execaSync(file, args, { env, stdio: "inherit", reject: false });
  if (code) throw cannotRun();
  process.exitCode = exitCode;
}

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.action === "serve") serve(options);
  else if (options.action === "login") login(options);
  else process.stdout.write(`${options.action === "help" ? USAGE : INFO.version}\n`);
} catch (error) {
  process.stderr.write(`${messageOf(error)}\n\n${USAGE}\n`);
  process.exitCode = 2;
}
