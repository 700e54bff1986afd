import plur from "plur";

/** One call or thought. Those with the same `key` count once. */
export interface Counted {
  verb: string;
  noun?: string;
  key: string;
}

/** One of these reads better with an article than with a number. */
const WITH_ARTICLE = new Set(
  "subagent,script,artifact,session,message,reminder,call,lesson,pull request,repository watch".split(","),
);

function plural(noun: string, amount: number): string {
  return noun.replace(/\p{Script=Latin}+\d*(?= of |$)/u, (word) =>
    amount === 1 ? word : word === word.toUpperCase() ? `${word}s` : plur(word, amount),
  );
}

function phrase(noun: string, amount: number, sameAsBefore: boolean): string {
  if (!WITH_ARTICLE.has(noun)) return sameAsBefore ? String(amount) : `${amount} ${plural(noun, amount)}`;
  return amount === 1 ? `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}` : `${amount} ${plural(noun, amount)}`;
}

/** "Read 1 file, edited 1, ran 2 commands": a clause for each verb, in the order of first use. */
export function sentenceOf(counted: Iterable<Counted>): string {
  const verbs = new Map<string, Map<string, Set<string>>>();
  for (const { verb, noun, key } of counted) {
    const nouns = verbs.get(verb) ?? new Map<string, Set<string>>();
    verbs.set(verb, nouns);
    if (noun !== undefined) nouns.set(noun, (nouns.get(noun) ?? new Set<string>()).add(key));
  }
  let lastNoun: string | undefined;
  const clauses = [...verbs].map(([verb, nouns]) => {
    const phrases = [...nouns].map(([noun, keys], index) => phrase(noun, keys.size, index === 0 && noun === lastNoun));
    lastNoun = [...nouns.keys()].at(-1);
    return [verb, [phrases.slice(0, -1).join(", "), ...phrases.slice(-1)].filter(Boolean).join(" and ")]
      .filter(Boolean)
      .join(" ");
  });
  return clauses.join(", ").replace(/^./u, (first) => first.toUpperCase());
}
