// Whether a text is just what git wrote. A line that was deleted or moved is a change like any other.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../store/store.ts";

const CONFLICT = /^<{7}.*\n([^]*?)(?:^\|{7}.*\n[^]*?)?^={7}\n([^]*?)^>{7}.*\n/gm;

/** git may convert the line endings. */
export const toText = (content: Buffer | undefined): string | undefined =>
  content?.toString("latin1").replaceAll("\r\n", "\n");

/** The form of a conflict depends on the user's settings, so it is compared with each side chosen in turn. */
export async function isMergeOf(
  store: Store,
  text: string,
  versions: [ours: string, base: string, theirs: string],
): Promise<boolean> {
  const folder = mkdtempSync(join(store.folder, "merge-"));
  try {
    const names = versions.map((one, at) => (writeFileSync(join(folder, String(at)), one, "latin1"), String(at)));
    for (const [side, group] of Object.entries({ "--ours": "$1", "--theirs": "$2" })) {
      // git refuses to merge what is not text.
      const merged = await store
        .git(["merge-file", "--stdout", side, ...names], { cwd: folder })
        .catch(() => undefined);
      if (toText(merged) !== text.replace(CONFLICT, group)) return false;
    }
    return true;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
