// The tab's own storage, which outlives a reload. A browser may refuse it, and then only that is lost.

export function readStored(key: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(`pocket ${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function store(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(`pocket ${key}`, JSON.stringify(value));
  } catch {
    // It is full, or turned off.
  }
}
