import * as fc from "fast-check";
import { expect, it } from "vitest";
import { repair } from "../src/repair.ts";
import { forms } from "./arbitraries.ts";

const AB = [
  { value: "A", label: "A" },
  { value: "B", label: "B" },
];
const ONE = { id: "q1", label: "Q1", prompt: "Which?", type: "single", options: AB };
const ask = (fields) => ({ questions: [{ prompt: "Which?", options: ["A", "B"], ...fields }] });

it.each([
  ["plain options, no id", ask({}), ONE],
  ["questions as text", { questions: JSON.stringify(ask({}).questions) }, ONE],
  ["all as text", JSON.stringify(ask({})), ONE],
  ["options as text", ask({ options: '["A", "B"]' }), ONE],
  ["one question at the top", { question: "Which?", choices: ["A", "B"] }, ONE],
  ["one question, not in an array", { questions: ask({}).questions[0] }, ONE],
  ["options beside the question", { questions: "Which?", options: ["A", "B"] }, ONE],
  [
    "context",
    { ...ask({ description: "After." }), context: "Before." },
    { ...ONE, prompt: "Before.\n\nWhich?\n\nAfter." },
  ],
  ["a plain question", { questions: ["Which?"] }, { ...ONE, options: [] }],
  ["nulls", ask({ id: null, label: null, type: null, required: null }), ONE],
  ["values alone", ask({ options: [{ value: "A" }, { title: "B" }] }), ONE],
  ["numbers", ask({ id: 7, options: [1] }), { ...ONE, id: "7", options: [{ value: "1", label: "1" }] }],
  [
    "another tool's names",
    { questions: [{ question: "Which?", header: "Pick", multiSelect: true, options: AB }] },
    { ...ONE, label: "Pick", type: "multi" },
  ],
  ["another word for the type", ask({ type: "Multi-Select" }), { ...ONE, type: "multi" }],
  ["a preview type with no previews", ask({ type: "preview" }), ONE],
  ["an overlong tab label", ask({ label: "x".repeat(99) }), { ...ONE, label: `${"x".repeat(31)}…` }],
  [
    "an overlong option",
    ask({ options: ["y".repeat(200)] }),
    { ...ONE, options: [{ value: "y".repeat(200), label: `${"y".repeat(119)}…`, description: "y".repeat(200) }] },
  ],
])("repairs %s", (_name, args, question) => expect(repair(args)).toEqual({ form: { questions: [question] } }));

it("makes up ids that no question has taken", () => {
  expect(repair({ questions: ["One?", { id: "q1", prompt: "Two?" }] }).form.questions.map(({ id }) => id)).toEqual([
    "q1_2",
    "q1",
  ]);
});

it.each([
  [{}, "questions needs at least one"],
  [{ questions: '[{"prompt": ' }, "questions is text that is not valid JSON"],
  [{ questions: Array(21).fill("Why?") }, "questions has 21 entries; the limit is 20"],
  [
    ask({ options: Array.from({ length: 51 }, (_, index) => index) }),
    "questions[0].options has 51 entries; the limit is 50",
  ],
  [ask({ prompt: "x".repeat(8001) }), "questions[0].prompt has 8001 characters; the limit is 8000"],
  [ask({ options: undefined, picks: ["A"] }), "questions[0].picks is no field"],
  [ask({ options: "A, B" }), "questions[0].options must be an array"],
  [ask({ options: ["A", "A"] }), "questions[0].options[1].value is the same as questions[0].options[0].value"],
  [ask({ type: "multiple_choice" }), "questions[0].type must be"],
  [ask({ type: "single", multiSelect: true }), "questions[0].type contradicts"],
  [ask({ prompt: "\x1b[2J " }), "questions[0].prompt is missing or blank"],
])("refuses %#", (args, message) => {
  expect(repair(args).issues.map((issue) => `${issue.path} ${issue.message}`)).toEqual([
    expect.stringContaining(message),
  ]);
});

it("leaves a form as it is, and finds it again under any disguise", async () => {
  await fc.assert(
    fc.property(
      forms,
      fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }),
      (form, [renamed, flagged, optionsAsText, allAsText]) => {
        const questions = form.questions.map(({ prompt, label, type, options, id }) => ({
          id,
          ...(renamed ? { question: prompt, header: label } : { prompt, label }),
          ...(flagged ? { multiSelect: type === "multi" } : { type }),
          options: optionsAsText ? JSON.stringify(options) : options,
        }));
        expect(repair({ questions: allAsText ? JSON.stringify(questions) : questions })).toEqual({ form });
      },
    ),
  );
});

it("gives any input either a stable form or issues", async () => {
  const key = fc.constantFrom(
    "questions",
    "prompt",
    "options",
    "id",
    "label",
    "value",
    "type",
    "title",
    "multiSelect",
    "text",
  );
  const anything = fc.anything({
    key,
    maxDepth: 4,
    values: [fc.constantFrom("A", "B", "multi", "", " ", '["A"]', "[", null, 1, true, "z".repeat(130))],
  });
  await fc.assert(
    fc.property(anything, (args) => {
      const { form, issues } = repair(args);
      if (form) expect(repair(form)).toEqual({ form });
      else expect(issues.length).toBeGreaterThan(0);
    }),
    { numRuns: 2000 },
  );
});
