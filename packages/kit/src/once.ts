/** For a lazy `import()`: Pi's loader keeps no module cache, so it would run the module again each time. */
export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}
