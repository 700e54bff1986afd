// Pi has no hook after the last gate. But all gates get the same arguments object, and a gate that throws blocks the call.

/** Calls `findRefusal` whenever a later extension changes a text argument, and blocks the call if it gives one. */
export function watchRewrites(input: Record<string, unknown>, findRefusal: () => string | undefined): void {
  for (const [name, initial] of Object.entries(input)) {
    if (typeof initial !== "string" || !Object.getOwnPropertyDescriptor(input, name)?.writable) continue;
    let value: unknown = initial;
    Object.defineProperty(input, name, {
      get: () => value,
      set(next: unknown) {
        const before = value;
        value = next;
        const refusal = next === before ? undefined : findRefusal();
        if (refusal === undefined) return;
        // The extension may catch the error and go on.
        value = before;
        throw new Error(refusal);
      },
    });
  }
}
