// One question as a message, and the user's next message as its answer.
import { checkbox, type Step, type StepAnswer } from "@pi-consort/contracts/prompt";
import { oneLine } from "@pi-consort/session-model/text";
import { asInlineText, asPlainText } from "../updates/markdown.ts";

const normalize = (text: string): string =>
  oneLine(text)
    .toLowerCase()
    .replace(/[.!)]$/, "");

/** Numbers would be mistaken for labels that start with numbers themselves. */
const isNumbered = ({ options }: Step): boolean => !options.some(({ label }) => /^\d/.test(normalize(label)));

export function describeReplies(step: Step): string {
  const { options, isMulti, takesText, skipping } = step;
  const one = isNumbered(step) ? "a number or a label" : "a label";
  const choice = isMulti ? `${isNumbered(step) ? "numbers or labels" : "labels"}, with commas between them` : one;
  const ways = [options.length > 0 && `with ${choice}`, takesText && "in your own words"].filter(Boolean);
  return `Reply ${ways.join(", or ")}. Reply ${skipping ? `skip to ${skipping}, or ` : ""}cancel to dismiss the question.`;
}

export function describeStep(step: Step): string {
  const lines = step.options.map(({ label, description = "", hint = "", checked, preview = "" }, index) => {
    // A reply replaces the whole answer to a form's question, so only a toggle shows its state.
    const mark = step.takesText ? "" : checkbox(checked);
    const words = [asInlineText(mark + label), asInlineText(hint), asInlineText(description)]
      .filter(Boolean)
      .join(" — ");
    const shown = preview && `\n${asPlainText(preview)}`.replaceAll("\n", "\n    ");
    return `${isNumbered(step) ? `${index + 1}.` : "-"} ${words}${shown}`;
  });
  const { formTitle, place, typed } = step;
  const heading = [(place?.number ?? 1) === 1 ? formTitle : "", place && `Question ${place.number} of ${place.count}`];
  return [
    ...[...heading, ...step.text, typed].map((text = "") => asPlainText(text)),
    lines.join("\n"),
    describeReplies(step),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Undefined also for a label that two options have. */
function findOption(step: Step, typed: string): number | undefined {
  const wanted = normalize(typed);
  const [index, other] = step.options.flatMap(({ label }, at) => (normalize(label) === wanted ? [at] : []));
  if (index !== undefined) return other === undefined ? index : undefined;
  const number = isNumbered(step) && /^\d+$/.test(wanted) ? Number(wanted) : 0;
  return number >= 1 && number <= step.options.length ? number - 1 : undefined;
}

function findOptions(step: Step, typed: string): number[] | undefined {
  const one = findOption(step, typed);
  if (one !== undefined) return [one];
  const parts = typed.split(/^[\d\s,]+$/.test(typed) ? /[\s,]+/ : /,| and |\n/).filter((part) => part.trim() !== "");
  const several = parts.map((part) => findOption(step, part));
  return step.isMulti && several.length > 0 && several.every((index) => index !== undefined) ? several : undefined;
}

/** Undefined if the message answers nothing. Only a whole number or label chooses: "not 2" is the user's own words. */
export function readStepAnswer(step: Step, message: string): StepAnswer | undefined {
  const chosen = findOptions(step, message);
  if (chosen) return { chosen };
  if (normalize(message) === "cancel") return "cancelled";
  if (normalize(message) === "skip" && step.skipping) return "skipped";
  return step.takesText && message.trim() !== "" ? { text: message.trim() } : undefined;
}
