/**
 * Whether the arguments have one of these options. A letter also counts in a cluster such as `-no`,
 * and a long name also when it is shortened, as GNU's tools allow.
 */
export function hasOption(args: readonly string[], letters: string, ...names: string[]): boolean {
  return args.some((arg) => {
    const given = /^--([^=]+)/.exec(arg)?.[1];
    if (given) return names.some((name) => name.startsWith(given));
    return /^-[^-]/.test(arg) && Array.from(letters).some((letter) => arg.includes(letter));
  });
}

/** The arguments that are not options. `withValue` are the options whose value is the next argument. */
export function findOperands(args: readonly string[], withValue: readonly string[] = []): string[] {
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    if (arg === "--") return operands.concat(args.slice(index + 1));
    if (withValue.includes(arg)) index++;
    else if (!/^-./.test(arg)) operands.push(arg);
  }
  return operands;
}

/** Whether the shell might replace this word with the names of files, had it no quotes. */
export const hasWildcard = (word: string): boolean => /[*?[]/.test(word);

/** Whether every option, up to a `--` or not, is of this shape. */
export function hasOnlyOptions(args: readonly string[], shape: RegExp): boolean {
  return args.every((arg) => !/^-./.test(arg) || shape.test(arg));
}

/** Whether a word is like `src/*.ts`. In the place of a program or a format, a file's name would then become one. */
export const isPathPattern = (word: string): boolean => hasWildcard(word) && /^[\p{L}\w./~@*?[\]-]+$/u.test(word);
