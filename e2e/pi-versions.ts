import { join } from "node:path";
import { OLDEST_PI } from "@pi-consort/kit/extension/pi-version";
import { DOWNLOADS } from "@pi-consort/testkit/paths";
import manifest from "../package.json" with { type: "json" };

export const PI_VERSIONS = {
  current: manifest.devDependencies["@earendil-works/pi-coding-agent"],
  oldest: OLDEST_PI,
  // The first under its present name. It lacks much of what the extensions import.
  tooOld: "0.74.0",
};

export function downloadedPi(version: string): string {
  return join(DOWNLOADS, `pi-${version}`);
}
