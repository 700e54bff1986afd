import { type TUnsafe, Type } from "typebox";

/** One of some words. The config loader takes them in any case. */
export function oneOf<const Word extends string>(words: readonly Word[], description: string): TUnsafe<Word> {
  return Type.Unsafe<Word>({ type: "string", enum: words, description });
}
