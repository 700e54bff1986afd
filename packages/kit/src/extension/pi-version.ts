/** The oldest Pi on which the tests pass. */
export const OLDEST_PI = "1.9.1";

export function isTooOld(version: string): boolean {
  const parts = version.split(".").map((part) => parseInt(part));
  const gaps = OLDEST_PI.split(".").map((part, index) => (parts[index] ?? 0) - Number(part));
  return (gaps.find((gap) => gap !== 0) ?? 0) < 0;
}
