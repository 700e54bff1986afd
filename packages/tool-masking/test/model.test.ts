import { Sandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { setDefaultResolutionMode } from "../src/index.ts";
import { spec, withToolsets } from "./helpers.ts";

const SIZE = 5;
const ids = Array.from({ length: SIZE }, (_, index) => `t${index}`);

/** Edges go to earlier toolsets only, and the definitions come in any order. */
const graphs = fc
  .tuple(
    ...ids.map((id, index) =>
      fc.record({ id: fc.constant(id), defaultEnabled: fc.boolean(), requires: fc.subarray(ids.slice(0, index)) }),
    ),
  )
  .chain((nodes) => fc.shuffledSubarray(nodes, { minLength: SIZE }));

const steps = fc.oneof(
  { weight: 5, arbitrary: fc.record({ toggle: fc.constantFrom(...ids), enabled: fc.boolean() }) },
  fc.record({ allowlist: fc.option(fc.subarray(ids, { minLength: 1 })) }),
  fc.record({ move: fc.nat() }),
  fc.constantFrom({ reload: true }, { prompt: true }),
);

it("matches a simple model over random graphs, toggles, reloads and tree moves", async () => {
  await fc.assert(
    fc.asyncProperty(graphs, fc.array(steps, { minLength: 5, maxLength: 14 }), async (graph, script) => {
      const sandbox = new Sandbox();
      const node = (id) => graph.find((one) => one.id === id);
      const needs = (id, other) => id === other || node(id).requires.some((next) => needs(next, other));
      let state = { chosen: {}, allowlist: null };
      const wanted = (id) => state.allowlist?.includes(id) ?? state.chosen[id] ?? node(id).defaultEnabled;
      const expected = () => ids.filter((id) => ids.every((other) => !needs(id, other) || wanted(other)));
      const points = [];

      try {
        const t = await withToolsets(
          graph.map(({ id, ...more }) => spec(id, [id], more)),
          { sandbox },
        );
        for (const step of script) {
          if (step.toggle) {
            const moved = ids.filter((id) => (step.enabled ? needs(step.toggle, id) : needs(id, step.toggle)));
            state = {
              chosen: { ...state.chosen, ...Object.fromEntries(moved.map((id) => [id, step.enabled])) },
              allowlist: state.allowlist && ids.filter((id) => (moved.includes(id) ? step.enabled : wanted(id))),
            };
            (step.enabled ? t.on : t.off)(step.toggle);
          } else if ("allowlist" in step) {
            state = { ...state, allowlist: step.allowlist };
            setDefaultResolutionMode(t.api, step.allowlist ? "allowlist" : "exclusion", step.allowlist);
          } else if (step.reload) await t.pi.session.reload();
          else if (step.prompt) expect(await t.offered()).toEqual(expected());
          else if (points.length > 0) {
            const point = points[step.move % points.length];
            state = point.state;
            await t.pi.session.navigateTree(point.leaf);
          }
          points.push({ state, leaf: t.pi.session.sessionManager.getLeafId() });
          const lastHeard = Object.fromEntries(t.events.map(({ id, enabled }) => [id, enabled]));
          expect(ids.filter((id) => t.active().includes(id))).toEqual(expected());
          expect(ids.filter(t.isOn)).toEqual(expected());
          expect(ids.filter((id) => lastHeard[id])).toEqual(expected());
        }
        expect([await t.offered(), t.pi.errors]).toEqual([expected(), []]);
      } finally {
        await sandbox.dispose();
      }
    }),
    { numRuns: 80 },
  );
});
