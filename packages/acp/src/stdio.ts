import { ndJsonStream, type Stream } from "@agentclientprotocol/sdk";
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

export function stdioStream(): Stream {
  const input = ReadableStream.from(framesWithinLimit());
  return ndJsonStream(new WritableStream<Uint8Array>({ write }), input, { maxMessageBytes: 4 * MAX_FRAME_MIB * MIB });
}
