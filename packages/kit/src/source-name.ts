import type { SourceInfo } from "@earendil-works/pi-coding-agent";

const FILLER = /^(index|extension|extensions|main|src|dist|lib|build|out)$/;

/**
 * A short name for the extension that something came from, with no path in it: `pi-web` for
 * `…/pi-web/dist/index.js`, `notes` for `…/extensions/notes.ts`. It is the same however that was installed.
 */
export function sourceName({ path, source, origin }: SourceInfo): string {
  if (source === "builtin" || source === "sdk") return source;
  const npmName = origin === "package" ? /^npm:(?:@[^/]+\/)?([^@]+)/.exec(source)?.[1] : undefined;
  const parts = path
    .replace(/^<(?:inline:)?(.*)>$/, "$1")
    .replace(/\.[cm]?[jt]s$/, "")
    .split(/[\\/]/);
  return (npmName ?? parts.findLast((part) => !FILLER.test(part)) ?? "").replace(/[^\p{L}\p{N}._-]+/gu, "-") || "other";
}
