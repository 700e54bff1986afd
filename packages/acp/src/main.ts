#!/usr/bin/env node
import { messageOf } from "@pi-consort/session-model/text";
import { execaSync } from "execa";
import { ndJsonStream, type Stream } from "@agentclientprotocol/sdk";
import { Bridge, INFO } from "./bridge.ts";
import { type Options, parseOptions, USAGE } from "./options.ts";
import { cannotRun, findPi } from "./pi/process.ts";
import { linesOf, MIB } from "./lines.ts";

const MAX_FRAME_MIB = 32;

/** Resolves once the client has room, which is how a slow one holds Pi back. */
function write(data: Uint8Array | string): Promise<void> {
  return new Promise((resolve, reject) => process.stdout.write(data, (error) => (error ? reject(error) : resolve())));
}

/** The SDK would end the connection, and so every session, on one oversized frame. */
async function* framesWithinLimit(): AsyncGenerator<Uint8Array> {
  for await (const lines of linesOf(process.stdin, MAX_FRAME_MIB * MIB)) {
    for (const line of lines) {
      if (typeof line === "string") {
        yield Buffer.from(`${line}\n`);
        continue;
      }
      const id: unknown = JSON.parse(
        /^[^{]*\{[^{]*?"id"\s*:\s*(0|[1-9]\d*|"[\w.:-]*")/.exec(line.start)?.[1] ?? "null",
      );
      const error = { code: -32600, message: `The message is over the limit of ${MAX_FRAME_MIB} MiB.` };
      await write(`${JSON.stringify({ jsonrpc: "2.0", id, error })}\n`);
    }
  }
}

function stdioStream(): Stream {
  const input = ReadableStream.from(framesWithinLimit());
  return ndJsonStream(new WritableStream<Uint8Array>({ write }), input, { maxMessageBytes: 4 * MAX_FRAME_MIB * MIB });
}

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
