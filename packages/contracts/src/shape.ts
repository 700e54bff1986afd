export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

export function isOptional(value: unknown, type: "string" | "boolean" | "function"): boolean {
  return value === undefined || typeof value === type;
}
