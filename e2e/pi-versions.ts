import { join } from "node:path";
import { OLDEST_PI } from "@pi-consort/kit/pi-version";
import { DOWNLOADS } from "@pi-consort/testkit/paths";
import manifest from "../package.json" with { type: "json" };

export const PI_VERSIONS = {
  current: manifest.devDependencies["@earendil-works/pi-coding-agent"],
  oldest: OLDEST_PI,
  // Old enough to lack much of what the extensions import.
  tooOld: "0.87.1",
};

export function downloadedPi(version: string): string {
  return join(DOWNLOADS, `pi-${version}`);
}
