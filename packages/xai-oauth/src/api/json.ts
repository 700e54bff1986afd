// Readers for replies in which anything may be missing or of another type.
import { isRecord } from "@pi-consort/session-model/record";

export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const recordsOf = (value: unknown): Fields[] => listOf(value).map(fieldsOf);
export const stringOf = (value: unknown): string | undefined =>
  typeof value === "string" && value ? value : undefined;

/** Takes digits in a string too, which is how 64-bit numbers come. */
export function numberOf(value: unknown): number | undefined {
  const number = typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

export function parseFields(text: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
