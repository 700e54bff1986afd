import { cut, quoted } from "@pi-consort/session-model/text";
import type { JsonNode } from "../json-file/index.ts";

/** The part of JSON Schema that config files use. */
export interface Schema {
  type?: string;
  enum?: string[];
  const?: string;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  additionalProperties?: Schema | boolean;
  minLength?: number;
  maxLength?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  /** Words for what a pattern wants. It is JSON Schema's `title`, so editors show it too. */
  title?: string;
}

function listOf(values: readonly string[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(values.map(quoted));
}

export function expectedOf(schema: Schema): string {
  if (schema.title) return schema.title;
  if (schema.enum) return listOf(schema.enum);
  if (schema.anyOf || schema.type === "object") return "an object in { }";
  if (schema.type === "array") return "a list in [ ]";
  if (schema.type === "boolean") return "true or false";
  if (schema.type === "string") {
    const text = schema.minLength ? "text that is not empty" : "text";
    return schema.maxLength ? `${text}, up to ${schema.maxLength} characters` : text;
  }
  const number = schema.type === "integer" ? "a whole number" : "a number";
  return schema.maximum === undefined ? number : `${number} from ${schema.minimum ?? 0} to ${schema.maximum}`;
}

/** A wrong value is shown only where it is one of a few words; other text may hold a secret. */
export function foundOf(node: JsonNode, schema: Schema): string {
  if (node.type === "object") return "an object";
  if (node.type === "array") return "a list";
  if (node.type !== "string") return String(node.value);
  const text = String(node.value);
  if (schema.enum || schema.title || text === "") return quoted(cut(text, 40));
  return schema.type === "string" ? `${text.length} characters` : "text";
}
