// Whether a JSON Schema still takes all that an earlier one took. json-schema-diff, the library for this, can't read
// `enum`, `const` or `pattern`. A keyword that is not known here counts as a break when it is added or changed.
import { isDeepStrictEqual } from "node:util";
import { Check } from "typebox/schema";

interface Keywords {
  [keyword: string]: unknown;
  type?: string | string[];
  enum?: unknown[];
  anyOf?: Schema[];
  pattern?: string;
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema;
}
export type Schema = Keywords | boolean;

const ANNOTATIONS = ["$schema", "$id", "$comment", "title", "description", "default", "examples", "deprecated"];
const OF_MEMBERS = ["items", "required", "properties", "patternProperties", "additionalProperties"];
/** The keywords that mean nothing to a value of another type. */
const KEYWORDS_OF_TYPE = {
  string: /Length$|^pattern$/,
  number: /imum$|^multipleOf$/,
  array: /items$/i,
  object: /properties$|^required$/i,
};

/** Splits a schema into plain ones, each with one constant, or at most one type. */
function listAlternatives(schema: Schema): Keywords[] {
  if (typeof schema === "boolean") return schema ? [{}] : [];
  const { anyOf, enum: values, ...rest } = schema;
  if (values) return values.filter((value) => Check(schema, value)).map((value) => ({ const: value }));
  if (anyOf) {
    const branches = anyOf.flatMap(listAlternatives);
    // Where both have a keyword, both apply, and merging would drop one.
    const clashes = (key: string): boolean =>
      !ANNOTATIONS.includes(key) && branches.some((one) => key in one && !isDeepStrictEqual(one[key], rest[key]));
    return Object.keys(rest).some(clashes)
      ? [schema]
      : branches.flatMap((one) => listAlternatives({ ...rest, ...one }));
  }
  if (schema.type === "boolean" && !("const" in schema)) return [{ const: true }, { const: false }];
  return Array.isArray(schema.type) ? schema.type.flatMap((type) => listAlternatives({ ...rest, type })) : [schema];
}

function isAsLoose(keyword: string, before: unknown, after: unknown): boolean {
  if (isDeepStrictEqual(before, after)) return true;
  if (/^(max|exclusiveMax)/.test(keyword)) return Number(after) >= Number(before);
  if (/^(minimum|exclusiveMinimum)$/.test(keyword)) return Number(after) <= Number(before);
  if (/^min(Length|Items|Properties)$/.test(keyword)) return Number(after) <= Number(before ?? 0);
  if (keyword === "multipleOf") return Number(before) % Number(after) === 0;
  // Two patterns can't be compared in general. To widen one, add an alternative at its end.
  if (keyword === "pattern") return typeof before === "string" && String(after).startsWith(`${before}|`);
  if (keyword === "type") return before === "integer" && after === "number";
  return keyword === "uniqueItems" && after === false;
}

function findLimitBreaks(before: Keywords, after: Keywords, path: string): string[] {
  const impliedLimits: Keywords = { minimum: before.exclusiveMinimum, maximum: before.exclusiveMaximum };
  const type = before.type === "integer" ? "number" : before.type;
  const isOfOtherType = (keyword: string): boolean =>
    Object.entries(KEYWORDS_OF_TYPE).some(([other, keywords]) => type && other !== type && keywords.test(keyword));
  return Object.keys(after)
    .filter((keyword) => ![...ANNOTATIONS, ...OF_MEMBERS].includes(keyword) && !isOfOtherType(keyword))
    .filter((keyword) => !isAsLoose(keyword, { ...impliedLimits, ...before }[keyword], after[keyword]))
    .map((keyword) => {
      const was = keyword in before ? JSON.stringify(before[keyword]) : "none";
      return `${path} has ${keyword} ${JSON.stringify(after[keyword])}, and had ${was}`;
    });
}

function findKeyBreaks(before: Keywords, after: Keywords, path: string): string[] {
  const [known, knownNow] = [before.properties ?? {}, after.properties ?? {}];
  const [patterns, patternsNow] = [before.patternProperties ?? {}, after.patternProperties ?? {}];
  const [others, othersNow] = [before.additionalProperties ?? true, after.additionalProperties ?? true];
  const addedTo = (then: object, now: Record<string, Schema>): [string, Schema][] =>
    Object.entries(now).filter(([key]) => !Object.hasOwn(then, key));
  const schemaOfUnknown = (key: string): Schema =>
    Object.entries(patterns).find(([pattern]) => new RegExp(pattern, "u").test(key))?.[1] ?? others;
  return [
    ...(after.required ?? []).flatMap((key) =>
      before.required?.includes(key) ? [] : `${path}.${key} is now required`,
    ),
    // Even where unknown keys are allowed, a key that is gone no longer does anything.
    ...Object.entries(known).flatMap(([key, schema]) =>
      Object.hasOwn(knownNow, key)
        ? findSchemaBreaks(schema, knownNow[key] ?? true, `${path}.${key}`)
        : `${path}.${key} is gone`,
    ),
    // A new key is harmless where the name meant nothing, but not in a map whose keys the user chooses.
    ...addedTo(known, knownNow).flatMap(([key, schema]) =>
      schemaOfUnknown(key) === true ? [] : findSchemaBreaks(schemaOfUnknown(key), schema, `${path}.${key}`),
    ),
    ...Object.entries(patterns).flatMap(([pattern, schema]) =>
      findSchemaBreaks(schema, patternsNow[pattern] ?? othersNow, `${path}.*`),
    ),
    ...addedTo(patterns, patternsNow).flatMap(([, schema]) => findSchemaBreaks(others, schema, `${path}.*`)),
    ...findSchemaBreaks(others, othersNow, `${path}.*`),
  ];
}

function findPlainBreaks(before: Keywords, after: Keywords, path: string): string[] {
  const mayBe = (type: string): boolean => (before.type ?? type) === type;
  return [
    ...findLimitBreaks(before, after, path),
    ...(mayBe("array") ? findSchemaBreaks(before.items ?? true, after.items ?? true, `${path}[]`) : []),
    ...(mayBe("object") ? findKeyBreaks(before, after, path) : []),
  ];
}

/** Says what `after` refuses or ignores, of all that `before` took. `path` names the schema in the messages. */
export function findSchemaBreaks(before: Schema, after: Schema, path: string): string[] {
  if (after === true || isDeepStrictEqual(before, after)) return [];
  const candidates = listAlternatives(after);
  return listAlternatives(before).flatMap((one) => {
    if ("const" in one) return Check(after, one.const) ? [] : `${path} no longer takes ${JSON.stringify(one.const)}`;
    const attempts = candidates.map((candidate) => findPlainBreaks(one, candidate, path));
    return attempts.sort((a, b) => a.length - b.length)[0] ?? `${path} is no longer allowed`;
  });
}
