import { formatSize, truncateHead } from "@earendil-works/pi-coding-agent";
import { messageOf, plainText, shortLine } from "@pi-consort/session-model/text";
import { redact } from "../api/faults.ts";
import type { Call } from "./call.ts";
import { saveFile } from "./files.ts";

/** xAI's text as a tool returns it. Past Pi's limit, that is its start and the path of a file with all of it. */
export async function fitText(call: Call, kind: "answer" | "transcript", text: string): Promise<string> {
  const whole = redact(plainText(text), call.client.secrets);
  const { content, truncated, totalBytes, maxBytes, firstLineExceedsLimit } = truncateHead(whole);
  if (!truncated) return whole;
  const rest = await saveFile(call.ctx, kind, "md", whole).then(
    (path) => `All ${formatSize(totalBytes)} are in ${path}`,
    (error: unknown) => `The rest could not be saved: ${messageOf(error)}`,
  );
  const head = firstLineExceedsLimit ? shortLine(whole, maxBytes / 4) : content;
  return `${head}\n\n[Truncated. ${rest}]`;
}
