// Finds a session's latest name, which may be anywhere in its file, without parsing the rest.
import { open } from "node:fs/promises";
import { readLines } from "./session-file.ts";

const CHUNK_BYTES = 1024 * 1024;
const MAX_ENTRY_BYTES = 64 * 1024;
/** No text inside an entry can match, since JSON escapes its line feeds. */
const ENTRY_START = Buffer.from('\n{"type":"session_info"');

export interface FoundName {
  text?: string;
  /** The file's size when it was searched. */
  size: number;
}

/** With what was found `before`, only the part that the file has gained is searched. */
export async function findName(path: string, size: number, before?: FoundName): Promise<FoundName> {
  const known = before && before.size <= size ? before : { size: 0 };
  // The last entry may have been half written then.
  const floor = Math.max(0, known.size - MAX_ENTRY_BYTES);
  const buffer = Buffer.alloc(Math.min(CHUNK_BYTES, size - floor) + ENTRY_START.length);
  const file = await open(path);
  try {
    for (let end = size; end > floor; end -= CHUNK_BYTES) {
      const start = Math.max(floor, end - CHUNK_BYTES);
      const { bytesRead } = await file.read(buffer, 0, end - start + ENTRY_START.length - 1, start);
      const at = buffer.subarray(0, bytesRead).lastIndexOf(ENTRY_START);
      if (at < 0) continue;
      const [entry] = (await readLines(path, start + at + 1, MAX_ENTRY_BYTES)).records;
      if (entry?.type === "session_info")
        return { size, text: typeof entry.name === "string" ? entry.name : undefined };
    }
    return { ...known, size };
  } finally {
    await file.close();
  }
}
