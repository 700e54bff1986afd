// Pi has no hook after the last gate. But all gates and then the tool get the same arguments object.

interface Watcher {
  onRead?: () => void;
  /** Called after a change. What it throws undoes the change, since the extension may catch it and go on. */
  onChange?: () => void;
}

/** Watches the arguments for reads, and those that are text for changes. Several watchers can share them. */
export function watchArguments(input: Record<string, unknown>, { onRead, onChange }: Watcher): void {
  for (const [name, initial] of Object.entries(input)) {
    const earlier = Object.getOwnPropertyDescriptor(input, name);
    if ((typeof initial !== "string" && !onRead) || !earlier?.configurable) continue;
    const held = Object.defineProperty<Record<string, unknown>>({}, name, earlier);
    Object.defineProperty(input, name, {
      get() {
        onRead?.();
        return held[name];
      },
      set(next: unknown) {
        const before = held[name];
        held[name] = next;
        try {
          if (next !== before) onChange?.();
        } catch (error) {
          held[name] = before;
          throw error;
        }
      },
    });
  }
}
