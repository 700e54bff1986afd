/** The oldest Pi on which the tests pass. */
export const OLDEST_PI = "1.9.1";

/** What Pi reports when a host has bundled it without its manifest. It counts as the newest. */
const UNKNOWN = "0.0.0";

export function isOlderPi(version: string, than: string): boolean {
  const parts = version.split(".").map((part) => parseInt(part));
  const gaps = than.split(".").map((part, index) => (parts[index] ?? 0) - Number(part));
  return version !== UNKNOWN && (gaps.find((gap) => gap !== 0) ?? 0) < 0;
}

export const isTooOld = (version: string): boolean => isOlderPi(version, OLDEST_PI);
