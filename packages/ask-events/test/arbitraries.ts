import * as fc from "fast-check";

const oddText = fc
  .string({
    unit: fc.constantFrom("a", "word ", "错", "👩‍👩‍👧", "\n", "\t", "\x1b[2J", "\x07", "*", "`", "{"),
    maxLength: 25,
  })
  .map((text) => `x${text}x`);

const option = fc.record({ label: oddText, description: oddText, preview: oddText }, { requiredKeys: ["label"] });
const question = fc.record({
  id: fc.constantFrom("a", "b", "c", "__proto__", "constructor"),
  label: fc.constantFrom("One", "错误", "A longer label for a tab"),
  prompt: oddText,
  type: fc.constantFrom("single", "multi"),
  options: fc
    .array(option, { maxLength: 4 })
    .map((list) => list.map((one, index) => ({ value: `v${index}`, ...one, label: one.label.slice(0, 1) + index }))),
});

/** Forms as `repair` gives them. */
export const forms = fc
  .uniqueArray(question, { minLength: 1, maxLength: 4, selector: ({ id }) => id })
  .map((questions) => ({
    questions: questions.map((one) => ({ ...one, type: one.options.length > 0 ? one.type : "single" })),
  }));

const actions = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      type: fc.constantFrom("move", "press", "pick", "toggle"),
      row: fc.integer({ min: -1, max: 6 }),
    }),
  },
  fc.record({ type: fc.constant("tab"), tab: fc.integer({ min: -1, max: 5 }) }),
  fc.record({ type: fc.constant("edit"), field: fc.constantFrom("answer", "note", 0, 1, 9) }),
  { weight: 2, arbitrary: fc.record({ type: fc.constant("write"), text: fc.oneof(oddText, fc.constant(" ")) }) },
  fc.record({ type: fc.constant("close"), confirm: fc.boolean() }),
  fc.constant({ type: "cancel" }),
);
export const scripts = fc.array(actions, { minLength: 5, maxLength: 40 });
