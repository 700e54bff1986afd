export const MIB = 1024 * 1024;

/** A line past the limit, of which only the start is kept. */
export interface Oversized {
  start: string;
}

/** Splits at line feeds alone, and gives the lines that each chunk completes. */
export async function* linesOf(
  chunks: AsyncIterable<Buffer>,
  maxBytes: number,
): AsyncGenerator<(string | Oversized)[]> {
  let parts: Buffer[] = [];
  let size = 0;
  const keep = (part: Buffer): void => {
    size += part.length;
    if (size <= maxBytes) parts.push(part);
  };
  for await (const chunk of chunks) {
    const lines: (string | Oversized)[] = [];
    let from = 0;
    for (let end = chunk.indexOf(10); end >= 0; from = end + 1, end = chunk.indexOf(10, from)) {
      if (size === 0 && end - from <= maxBytes) {
        lines.push(chunk.toString("utf8", from, end));
        continue;
      }
      keep(chunk.subarray(from, end));
      lines.push(size > maxBytes ? { start: Buffer.concat(parts, 200).toString() } : Buffer.concat(parts).toString());
      [parts, size] = [[], 0];
    }
    if (from < chunk.length) keep(chunk.subarray(from));
    yield lines;
  }
}
