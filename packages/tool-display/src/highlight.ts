// Colours for the commonest languages at about a tenth of the cost of Pi's highlighter, which knows all the rest.
import { highlightCode } from "@earendil-works/pi-coding-agent";
import type { Palette } from "./palette.ts";

interface Grammar {
  /** Its groups are a comment, a string, a number, and a word with any `(` after it. */
  tokens: RegExp;
  keywords: ReadonlySet<string>;
}

const SHARED = "break continue else for if return while";
const C_LIKE = `${SHARED} case const default do enum false switch true`;
const WITH_CLASSES = `${C_LIKE} catch class new null private protected public static this throw try void`;

const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
const QUOTED = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/;
const NUMBER = /\d[\w.]*/;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*(?=(\(?))/u;

function grammar(keywords: string, comment: RegExp, ...strings: RegExp[]): Grammar {
  const groups = [comment.source, strings.map(({ source }) => source).join("|"), NUMBER.source, WORD.source];
  return {
    tokens: new RegExp(groups.map((group) => `(${group})`).join("|"), "gu"),
    keywords: new Set(keywords.split(" ")),
  };
}

const BACKTICKS = /`(?:\\.|[^`\\])*`/;
const SCRIPT = `${WITH_CLASSES} as async await delete export extends finally from function implements import in instanceof interface let of readonly super type typeof undefined var yield`;
const C = `${C_LIKE} char double extern float goto int long short signed sizeof static struct typedef union unsigned void`;

const GRAMMARS = new Map<string, () => Grammar>(
  Object.entries({
    typescript: () => grammar(SCRIPT, SLASH_COMMENT, QUOTED, BACKTICKS),
    javascript: () => grammar(SCRIPT, SLASH_COMMENT, QUOTED, BACKTICKS),
    java: () =>
      grammar(
        `${WITH_CLASSES} abstract boolean double extends final finally implements import instanceof int interface long package record super throws var`,
        SLASH_COMMENT,
        QUOTED,
      ),
    c: () => grammar(C, SLASH_COMMENT, QUOTED),
    cpp: () =>
      grammar(
        `${C} ${WITH_CLASSES} auto bool constexpr delete namespace nullptr template typename using virtual`,
        SLASH_COMMENT,
        QUOTED,
      ),
    go: () =>
      grammar(
        "break case chan const continue default defer else false for func go if import interface map nil package range return select struct switch true type var",
        SLASH_COMMENT,
        QUOTED,
        BACKTICKS,
      ),
    // Its single quotes are mostly lifetimes.
    rust: () =>
      grammar(
        `${SHARED} as async await const crate dyn enum false fn impl in let loop match mod move mut pub ref self static struct trait true type unsafe use where`,
        SLASH_COMMENT,
        /"(?:\\.|[^"\\\n])*"|'\\?.'/,
      ),
    python: () =>
      grammar(
        `${SHARED} and as assert async await class def del elif except False finally from import in is lambda None not or pass raise True try with yield`,
        /#.*/,
        /"""[^]*?"""|'''[^]*?'''/,
        QUOTED,
      ),
  }),
);

const built = new Map<string, Grammar | undefined>();

/** The code's lines with colours, or undefined for a language that it does not know. */
function lex(code: string, language: string, { syntax }: Palette): string[] | undefined {
  if (!built.has(language)) built.set(language, GRAMMARS.get(language)?.());
  const { tokens, keywords } = built.get(language) ?? {};
  if (!tokens || !keywords) return undefined;
  const colour = (
    token: string,
    comment?: string,
    string?: string,
    number?: string,
    _word?: string,
    call?: string,
  ): string => {
    if (comment ?? string)
      return token
        .split("\n")
        .map(comment ? syntax.comment : syntax.string)
        .join("\n");
    if (number) return syntax.number(token);
    if (keywords.has(token)) return syntax.keyword(token);
    return call ? syntax.call(token) : /^[A-Z]/.test(token) ? syntax.type(token) : token;
  };
  return code.replace(tokens, colour).split("\n");
}

/** A longer line is most likely minified, where colours cost much and tell little. */
const LONGEST_LINE = 500;
const MOST_CHARACTERS = 80_000;

/** Syntax colours for plain lines, in one pass and within a budget. The rest come back as they are. */
export function highlight(lines: readonly string[], language: string | undefined, palette: Palette): readonly string[] {
  if (!language || !palette.hasColour || lines.length === 0) return lines;
  let budget = MOST_CHARACTERS;
  const chosen = lines.map((line) => (line.length <= LONGEST_LINE && (budget -= line.length) >= 0 ? line : ""));
  if (!chosen.some(Boolean)) return lines;
  const code = chosen.join("\n");
  const coloured = lex(code, language, palette) ?? highlightCode(code, language);
  return lines.map((line, index) => (chosen[index] ? (coloured[index] ?? line) : line));
}
