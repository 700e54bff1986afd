export const isPattern = (typed: string): boolean => typed.includes("*");

/** `*` stands for any run of characters, as in Pi's `--tools`. Case does not count. */
export function matchesPattern(pattern: string, name: string): boolean {
  const [head = "", ...parts] = pattern.toLowerCase().split("*");
  const text = name.toLowerCase();
  const tail = parts.pop();
  if (tail === undefined) return text === head;
  let end = head.length;
  for (const part of parts) {
    const at = text.indexOf(part, end);
    if (at < 0) return false;
    end = at + part.length;
  }
  return text.startsWith(head) && text.slice(end).endsWith(tail);
}
