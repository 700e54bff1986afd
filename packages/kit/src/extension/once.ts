/** Remembers a function's first result. A lazy `import()` needs this, since Pi's loader keeps no module cache. */
export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}
