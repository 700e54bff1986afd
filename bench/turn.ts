// A turn with one tool call at the end of a long session, with all the extensions against none.
import { EXTENSIONS } from "@pi-consort/testkit/repository";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { installTarball } from "@pi-consort/testkit/tarball";
import type { Figure } from "./measure.ts";
import { compareTurns, launchForTurns } from "./turns.ts";

/** One process differs from the next by more than the target allows, so several are pooled. */
const PROCESSES = { terminal: 5, RPC: 20 };

export default async function turn(): Promise<Figure[]> {
  const [bare, all] = [new Sandbox(), new Sandbox()];
  try {
    for (const name of EXTENSIONS) await installTarball(all, name);
    const figures: Figure[] = [];
    for (const surface of ["terminal", "RPC"] as const) {
      const times = await compareTurns(
        { value: () => launchForTurns(all, surface), baseline: () => launchForTurns(bare, surface) },
        PROCESSES[surface],
      );
      figures.push({
        name: `A turn on 10,000 entries, CPU, ${surface}`,
        ...times,
        baselineName: "bare Pi",
        target: 1.05,
      });
    }
    return figures;
  } finally {
    for (const sandbox of [bare, all]) await sandbox.dispose();
  }
}
