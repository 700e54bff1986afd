// Which content of a project's file the user has trusted: a hash, by the project's folder.
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { editJsonFile, propertiesOf, readJsonFile } from "@pi-consort/kit/json-file";
import { trustFilePath } from "../paths.ts";

export function isTrusted(project: string, hash: string | undefined): boolean {
  if (hash === undefined) return false;
  const folder = followLinks(project);
  return propertiesOf(readJsonFile(trustFilePath()).root).findLast(({ key }) => key === folder)?.value.value === hash;
}

/** A hash of undefined takes the trust back. */
export function saveTrust(project: string, hash: string | undefined): void {
  editJsonFile(trustFilePath(), [{ path: [followLinks(project)], value: hash }]);
}
