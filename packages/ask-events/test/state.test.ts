import { visibleWidth } from "@earendil-works/pi-tui";
import { largest } from "@pi-consort/testkit/largest";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { readInputs, toInputs } from "../src/draft.ts";
import { answeredResult } from "../src/result.ts";
import { createFormState, reduce, rowsOf } from "../src/state.ts";
import { FormView } from "../src/terminal/view.ts";
import { forms, scripts } from "./arbitraries.ts";

/** Calls `check` for every step. A form that has ended opens again, so that long scripts go on working. */
async function everyStep(check, ...more) {
  await fc.assert(
    fc.property(forms, scripts, ...more, (form, script, ...rest) => {
      script.reduce((state, action) => {
        const next = reduce(state, action);
        check({ state, action, next }, ...rest);
        return next.outcome ? createFormState(form, next.drafts) : next;
      }, createFormState(form));
    }),
  );
}

it("keeps the cursor on a row, one answer to a single choice, and the other questions' work", async () => {
  await everyStep(({ state, next }) => {
    expect(rowsOf(next)[next.cursor]).toBeDefined();
    next.drafts.forEach((draft, index) => {
      if (index !== state.tab) expect(draft).toBe(state.drafts[index]);
      if (next.form.questions[index].type !== "multi")
        expect(draft.chosen.length + Number(draft.typed)).toBeLessThanOrEqual(1);
    });
  });
});

it("loses typed text only to writing, and work only after asking", async () => {
  await everyStep(({ state, action, next }) => {
    const typed = ({ drafts }) => drafts.map(({ text, note, optionNotes }) => [text, note, optionNotes]);
    if (action.type !== "write") expect(typed(next)).toEqual(typed(state));
    if (next.outcome === "cancel" && !state.discarding) expect(state.drafts).toEqual(state.initial);
  });
});

it("gives a result in the shared format, which fills the same form in again", async () => {
  await everyStep(({ next: { form, drafts } }) => {
    const result = answeredResult(form, drafts, "elaborate");
    for (const [id, { values, labels, indices, customText }] of Object.entries(result.answers)) {
      const chosen = indices.map((index) => form.questions.find((question) => question.id === id).options[index - 1]);
      const typed = customText ? [customText] : [];
      expect([values, labels]).toEqual([
        [...chosen.map(({ value }) => value), ...typed],
        [...chosen.map(({ label }) => label), ...typed],
      ]);
      expect(values.length).toBeGreaterThan(0);
    }
    const stored = readInputs(form, JSON.parse(JSON.stringify(toInputs(form, drafts))));
    expect(answeredResult(form, stored, "elaborate")).toEqual(result);
    expect(answeredResult(form, readInputs(form, result.answers), "submit").answers).toEqual(result.answers);
  });
});

it("draws plain text within any room", async () => {
  const same = (...args) => args.at(-1);
  const theme = new Proxy(
    {},
    { get: (_target, key) => (key === "highlightCode" || key === "codeBlockIndent" ? undefined : same) },
  );
  const keys = { confirm: "enter", cancel: "esc", submit: "enter", newLine: "ctrl+j" };
  const draws = ({ next }, width, height) => {
    const lines = new FormView(theme, theme).render(next, { width, height, keys, editor: () => [{ text: "…" }] });
    expect(lines.length).toBeLessThanOrEqual(height);
    expect(largest(lines.map(visibleWidth))).toBeLessThanOrEqual(width);
    expect(lines.join("").replaceAll("\x1b[0m", "")).not.toMatch(/\p{Cc}/u);
  };
  await everyStep(draws, fc.integer({ min: 1, max: 140 }), fc.integer({ min: 4, max: 30 }));
});
