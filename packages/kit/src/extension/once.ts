/** For a lazy `import()`: Pi's loader keeps no module cache, so from source it would run the module each time. */
export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}
