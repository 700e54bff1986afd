import { parse, parseTree } from "jsonc-parser";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { editJsonText } from "../src/json-file/edit-text.ts";

it("adds to a list and removes from it in any layout, and keeps each comment", async () => {
  const names = fc.subarray(["a", "b", "c", 'd"']);
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* kept */ ", " // kept\n  ");
  const layout = fc.record({ before: gap, after: gap, hasLastComma: fc.boolean() });
  await fc.assert(
    fc.property(names, names, names, layout, (present, add, remove, { before, after, hasLastComma }) => {
      const items = present.map((name) => before + JSON.stringify(name) + after).join(",");
      const text = `{ "list": [${items}${hasLastComma && items ? "," : ""}${after}] }`;
      const root = parseTree(text, [], { allowTrailingComma: true });
      const edited = editJsonText(text, root, [{ path: ["list"], items: { add, remove } }]);
      const errors = [];
      const list = [...present.filter((name) => !remove.includes(name)), ...add];
      expect([parse(edited, errors, { allowTrailingComma: hasLastComma }), errors]).toEqual([{ list }, []]);
      expect(edited.split("kept").length).toBe(text.split("kept").length);
    }),
    { numRuns: 2000 },
  );
});
