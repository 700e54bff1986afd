// Puts the Pis that we support, and what `scripts/pack` writes, in a folder outside the checkout.
import { join } from "node:path";
import { REPO_ROOT } from "@pi-consort/testkit/paths";
import { runOrThrow } from "@pi-consort/testkit/run";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { downloadedPi, PI_VERSIONS } from "../pi-versions.ts";

export default async function setup({ provide }) {
  const outside = new Sandbox();
  const [packed] = await Promise.all([
    runOrThrow(join(REPO_ROOT, "scripts/pack"), ["out dir"], { cwd: outside.root }),
    ...["current", "oldest"].map((age) =>
      runOrThrow("cp", ["-R", downloadedPi(PI_VERSIONS[age]), join(outside.root, age)]),
    ),
  ]);
  const paths = packed.trim().split("\n");
  provide("outside", outside.root);
  provide("tarballs", Object.fromEntries(paths.map((path) => [/pi-consort-([a-z-]+)-[\d.]+tgz$/.exec(path)[1], path])));
  return () => outside.dispose();
}
