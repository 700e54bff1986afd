// Markdown becomes elements directly, and never HTML text, so no text can become markup.
import { cut, plainText } from "@pi-consort/kit/text";
import { lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";

/** Longer text is shown as it is, since a parser can be made to take its time. */
const MOST_PARSED = 100_000;
const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  "#39": "'",
  nbsp: "\u00a0",
  copy: "©",
  mdash: "—",
  ndash: "–",
  hellip: "…",
  rarr: "→",
  times: "×",
};

const decoded = (text: string): string =>
  text.replace(/&(#?\w{2,6});/g, (entity, name: string) => ENTITIES[name] ?? entity);

function link(href: string, children: ComponentChildren): ComponentChildren {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return [children, ` (${cut(href, 200)})`];
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function table({ header, rows }: Tokens.Table): ComponentChildren {
  const cells = (tag: "th" | "td", row: Tokens.TableCell[]) =>
    row.map(({ tokens, align }) => h(tag, { class: align ?? undefined }, all(tokens)));
  return (
    <div class="scrolls" tabIndex={0}>
      <table>
        <thead>
          <tr>{cells("th", header)}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>{cells("td", row)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function one(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "heading":
      return h(token.depth < 3 ? "h2" : "h3", null, all(token.tokens));
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, null, all(token.tokens));
    case "list":
      return h(
        token.ordered ? "ol" : "ul",
        { start: token.start === "" ? undefined : token.start },
        token.items.map(one),
      );
    case "list_item":
      return <li>{all(token.tokens)}</li>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return link(decoded(token.href), all(token.tokens));
    case "image":
      // Fetching it would tell its host who is reading.
      return link(token.href, `[image${token.text && `: ${token.text}`}]`);
    case "table":
      return table(token);
    case "text":
      return token.tokens ? all(token.tokens) : decoded(token.text);
    case "escape":
      return token.text;
    case "html":
      return token.block ? <p class="plain">{token.raw.trimEnd()}</p> : token.raw;
    case "br":
    case "hr":
      return h(token.type, null);
    default:
      return null;
  }
}

function all(tokens: Token[]): ComponentChildren {
  return tokens.map((token) => one(token as MarkedToken));
}

function parsed(text: string): ComponentChildren {
  try {
    if (text.length <= MOST_PARSED) return all(lexer(text, { gfm: true, breaks: true }));
  } catch {
    // Nested too deeply.
  }
  return <p class="plain">{text}</p>;
}

export function Markdown({ text }: { text: string }): ComponentChildren {
  return <div class="markdown">{useMemo(() => parsed(plainText(text)), [text])}</div>;
}
