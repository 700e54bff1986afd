import { readFileSync, statSync } from "node:fs";

export const MAX_CONFIG_BYTES = 1024 * 1024;

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export interface TextFile {
  text: string;
  encoding: Encoding;
  bom: boolean;
}

/** JSON starts with an ASCII character, so UTF-16 shows in the first two bytes even with no BOM. */
function encodingOf([first, second]: Uint8Array): Encoding {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  return (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8";
}

/** Reads a config file as an editor saved it. Undefined if there is none; throws if it can't be read. */
export function readTextFile(path: string): TextFile | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error("it is not a file");
  if (stats.size > MAX_CONFIG_BYTES) throw new Error("it is over the limit of 1 MiB");
  const bytes = readFileSync(path);
  const encoding = encodingOf(bytes);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const line = new TextDecoder(encoding).decode(bytes).split("\ufffd", 1).join("").split("\n").length;
    throw new Error(`line ${line} is not UTF-8 or UTF-16. Save the file as UTF-8`);
  }
  return { text: text.replace(/^\ufeff+/, ""), encoding, bom: text.startsWith("\ufeff") };
}

export function encodeTextFile({ text, encoding, bom }: TextFile): Buffer {
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
