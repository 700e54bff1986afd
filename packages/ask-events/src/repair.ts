import type { AskForm, AskIssue, AskOption, AskQuestion } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { cut, oneLine } from "@pi-consort/session-model/text";

/** Past these, input is refused. Text is counted in UTF-16 units. */
export const LIMITS = {
  questions: 20,
  options: 50,
  id: 200,
  prompt: 8000,
  /** An option's value, label or description. */
  optionText: 2000,
  preview: 20_000,
};

/** Past these, text is shortened to fit its place. */
const SHORTENED = { title: 120, questionLabel: 32, optionLabel: 120 };

export type Repaired = { form: AskForm; issues?: undefined } | { form?: undefined; issues: AskIssue[] };
type Fields = Record<string, unknown>;

/** Each field's own name first, then what other tools call it. */
const NAMES = {
  prompt: ["prompt", "question", "text", "message"],
  questionLabel: ["label", "header", "title"],
  id: ["id", "key", "name"],
  options: ["options", "choices", "suggestions", "answers", "follow_up"],
  context: ["description", "context", "details"],
  multi: ["multiSelect", "multi_select", "multiselect", "multi", "multiple", "allowMultiple", "allow_multiple"],
  optionLabel: ["label", "title", "text", "name"],
  value: ["value", "id", "key"],
  description: ["description", "desc", "detail", "details"],
  preview: ["preview", "markdown"],
};

/** "multiple_choice" is missing because it means one answer to some and several to others. */
const TYPES: Record<AskQuestion["type"], string[]> = {
  single: ["single", "singleselect", "singlechoice", "select", "choice", "radio", "text", "open", "freeform", "input"],
  multi: ["multi", "multiple", "multiselect", "checkbox", "checkboxes"],
  preview: ["preview"],
};

const isAbsent = (value: unknown): boolean => value === undefined || value === null || value === "";
const isScalar = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);
const first = (fields: Fields, names: string[]): unknown =>
  names.map((name) => fields[name]).find((value) => !isAbsent(value));
const flag = (value: unknown): boolean | undefined =>
  isScalar(value) ? { true: true, 1: true, false: false, 0: false }[String(value).toLowerCase()] : undefined;
const looksLikeJson = (value: unknown): boolean => typeof value === "string" && /^\s*(\[\s*[{"\]]|\{\s*")/.test(value);

/** Undoes the encoding of a list or object as text. */
function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function unused(base: string, taken: ReadonlySet<unknown>): string {
  let name = base;
  for (let suffix = 2; taken.has(name); suffix++) name = `${base}_${suffix}`;
  return name;
}

/** Makes a form of almost-right arguments, or names every field that would take a guess. A form comes back unchanged. */
export function repair(input: unknown): Repaired {
  const issues: AskIssue[] = [];
  const refuse = (path: string, message: string): undefined => void issues.push({ path, message });

  function text(value: unknown, path: string, limit = Infinity, required = false): string | undefined {
    if (!isAbsent(value) && !isScalar(value)) return refuse(path, "must be text");
    const found = isAbsent(value) ? "" : String(value);
    if (found.length > limit) return refuse(path, `has ${found.length} characters; the limit is ${limit}`);
    if (oneLine(cut(found, 10_000)) !== "") return found;
    return required ? refuse(path, "is missing or blank") : undefined;
  }

  function list(value: unknown, path: string, limit: number): unknown[] {
    if (!Array.isArray(value))
      refuse(path, looksLikeJson(value) ? "is text that is not valid JSON; send an array" : "must be an array");
    else if (value.length > limit) refuse(path, `has ${value.length} entries; the limit is ${limit}`);
    else return value;
    return [];
  }

  function refuseRepeats(names: (string | undefined)[], pathOf: (index: number) => string): void {
    names.forEach((name, index) => {
      if (name !== undefined && names.indexOf(name) < index)
        refuse(pathOf(index), `is the same as ${pathOf(names.indexOf(name))}`);
    });
  }

  function option(raw: unknown, path: string): AskOption | undefined {
    const parsed = looksLikeJson(raw) ? decoded(raw) : raw;
    const fields =
      isRecord(parsed) && first(parsed, [...NAMES.optionLabel, ...NAMES.value]) !== undefined
        ? parsed
        : isScalar(raw)
          ? { label: raw }
          : raw;
    if (!isRecord(fields)) return refuse(path, "must be an object with a label");
    const value = text(first(fields, NAMES.value), `${path}.value`, LIMITS.optionText);
    const whole = text(first(fields, NAMES.optionLabel) ?? value, `${path}.label`, LIMITS.optionText, true)?.trim();
    const given = text(first(fields, NAMES.description), `${path}.description`, LIMITS.optionText);
    const preview = text(first(fields, NAMES.preview), `${path}.preview`, LIMITS.preview);
    if (whole === undefined) return undefined;
    const label = cut(whole, SHORTENED.optionLabel);
    // The user must still be able to read all of it.
    const description = label === whole ? given : [whole, given].filter(Boolean).join("\n");
    if (description && description.length > LIMITS.optionText)
      refuse(`${path}.label`, `is too long; keep it to ${SHORTENED.optionLabel} characters`);
    return { value: value ?? whole, label, ...(description && { description }), ...(preview && { preview }) };
  }

  function typeOf(fields: Fields, options: AskOption[], path: string): AskQuestion["type"] {
    const word = text(fields.type, `${path}.type`)
      ?.toLowerCase()
      .replace(/[\s_-]/g, "");
    const named = (["single", "multi", "preview"] as const).find((type) => TYPES[type].includes(word ?? ""));
    const multi = flag(first(fields, NAMES.multi));
    if (word && !named && multi === undefined) refuse(`${path}.type`, 'must be "single", "multi" or "preview"');
    if (word === "single" ? multi === true : named === "multi" && multi === false)
      refuse(`${path}.type`, "contradicts the multi-select flag");
    if (options.length === 0) return "single";
    if (multi === true || named === "multi") return "multi";
    return named === "preview" && options.every(({ preview }) => preview) ? "preview" : "single";
  }

  function question(
    raw: unknown,
    index: number,
    lead?: string,
  ): (Omit<AskQuestion, "id"> & { id?: string }) | undefined {
    const path = `questions[${index}]`;
    const fields = looksLikeJson(raw) ? decoded(raw) : typeof raw === "string" ? { prompt: raw } : raw;
    if (!isRecord(fields)) return refuse(path, "must be an object with a prompt");
    const asked = first(fields, NAMES.prompt);
    const heading = first(fields, NAMES.questionLabel);
    const whole = [
      lead,
      text(asked ?? heading, `${path}.prompt`, Infinity, true),
      text(first(fields, NAMES.context), `${path}.description`),
    ];
    const prompt = text(whole.filter(Boolean).join("\n\n"), `${path}.prompt`, LIMITS.prompt) ?? "";
    const stray =
      first(fields, NAMES.options) === undefined &&
      Object.keys(fields).find((key) => Array.isArray(fields[key]) && fields[key].length > 0);
    if (stray) refuse(`${path}.${cut(oneLine(stray), 40)}`, "is no field of a question; choices go in options");
    const label = asked === undefined ? undefined : text(heading, `${path}.label`)?.trim();
    const rawOptions = list(decoded(first(fields, NAMES.options) ?? []), `${path}.options`, LIMITS.options);
    const read = rawOptions.map((one, at) => option(one, `${path}.options[${at}]`));
    refuseRepeats(
      read.map((one) => one?.value),
      (at) => `${path}.options[${at}].value`,
    );
    const options = read.filter((one) => one !== undefined);
    return {
      id: text(first(fields, NAMES.id), `${path}.id`, LIMITS.id),
      label: cut(label ?? `Q${index + 1}`, SHORTENED.questionLabel),
      prompt,
      type: typeOf(fields, options, path),
      ...(flag(fields.required) === true && { required: true }),
      options,
    };
  }

  const args = decoded(input);
  const fields = isRecord(args) ? args : { questions: args };
  const isOneQuestion = isAbsent(fields.questions) && first(fields, NAMES.prompt) !== undefined;
  const given = isOneQuestion ? { ...fields, title: undefined } : decoded(fields.questions ?? []);
  const isSingle = isRecord(given) || (typeof given === "string" && !/^\s*[[{]/.test(given));
  const rawQuestions = list(isSingle ? [given] : given, "questions", LIMITS.questions);
  if (rawQuestions.length === 0 && issues.length === 0) refuse("questions", "needs at least one question");
  const outside = isOneQuestion ? {} : fields;
  const [only, ...more] = rawQuestions;
  const strayOptions = first(outside, NAMES.options);
  if (strayOptions !== undefined && (typeof only !== "string" || more.length > 0))
    refuse("options", "must be inside a question");
  const lead = text(first(outside, NAMES.context), "context");
  const read = (
    strayOptions !== undefined && typeof only === "string"
      ? [{ ...fields, prompt: only, title: undefined }]
      : rawQuestions
  ).map((raw, index) => question(raw, index, index === 0 && strayOptions === undefined ? lead : undefined));
  const ids = read.map((one) => one?.id);
  refuseRepeats(ids, (index) => `questions[${index}].id`);
  const title = text(fields.title, "title")?.trim();
  if (issues.length > 0) return { issues };

  const questions = read.flatMap((one, index) =>
    one ? [{ ...one, id: one.id ?? unused(`q${index + 1}`, new Set(ids)) }] : [],
  );
  return { form: { ...(title && { title: cut(title, SHORTENED.title) }), questions } };
}

export function formatIssues(issues: readonly AskIssue[]): string {
  return issues.map(({ path, message }) => `- ${path} ${message}`).join("\n");
}
