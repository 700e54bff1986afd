// Markdown becomes elements directly, and never HTML text, so no text can become markup.
import { cut, plainText } from "@pi-consort/session-model/text";
import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import { CodeBlock } from "../code/code-block.tsx";

/** Longer text is shown as it is, since an answer is parsed again as it grows. */
const MAX_PARSED = 200_000;
/** The parser drops what is nested deeper. */
const MAX_NESTING = 100;

const parser = new MarkdownIt({ breaks: true, linkify: true, maxNesting: MAX_NESTING });
// Otherwise README.md would be a link to Moldova.
parser.linkify.set({ fuzzyLink: false });
// `link` decides, and shows the address of one that it refuses.
parser.validateLink = () => true;

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? "");

function link(href: string, children: ComponentChildren): ComponentChildren {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return [children, ` (${cut(parser.normalizeLinkText(href), 200)})`];
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** In a list that is indented by spaces, Markdown takes a line's first tab for the indent. A Makefile needs it. */
function readFence({ content, map }: Token, source: readonly string[]): string {
  const start = map?.[0] ?? 0;
  const lines = content.replace(/\n$/, "").split("\n");
  if (source[start]?.includes("\t")) return lines.join("\n");
  const restoreTab = (line: string, written = ""): string => (written.startsWith("\t") ? written : line);
  return lines.map((line, index) => restoreTab(line, source[start + 1 + index])).join("\n");
}

function drawContainer(token: Token, children: ComponentChildren[]): ComponentChildren {
  const { tag, hidden } = token;
  if (hidden) return children;
  if (tag === "a") return link(attribute(token, "href"), children);
  if (/^h\d$/.test(tag)) return h(tag < "h3" ? "h2" : "h3", null, children);
  if (tag === "ol") return <ol start={Number(attribute(token, "start") || 1)}>{children}</ol>;
  if (tag === "th" || tag === "td") return h(tag, { class: attribute(token, "style").split(":")[1] }, children);
  if (tag !== "table") return h(tag, null, children);
  return (
    <div class="scrolls" tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

function drawLeaf(token: Token, source: readonly string[]): ComponentChildren {
  switch (token.type) {
    case "inline":
      return draw(token.children ?? [], source);
    case "fence":
      return <CodeBlock code={readFence(token, source)} language={cut(/\S*/.exec(token.info.trim())?.[0] ?? "", 40)} />;
    case "code_block":
      return <CodeBlock code={token.content.replace(/\n$/, "")} />;
    case "code_inline":
      return <code>{token.content}</code>;
    case "image":
      // Fetching it would tell its host who is reading.
      return link(attribute(token, "src"), `[image${token.content && `: ${token.content}`}]`);
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    default:
      return token.content;
  }
}

function drawCheckbox({ children }: Token): void {
  const first = children?.[0];
  if (first?.type === "text") first.content = first.content.replace(/^\[ \] /, "☐ ").replace(/^\[x\] /i, "☑ ");
}

/** The tokens are a flat list, in which a container opens and closes. */
function draw(tokens: readonly Token[], source: readonly string[]): ComponentChildren {
  const open: { token: Token; siblings: ComponentChildren[] }[] = [];
  let children: ComponentChildren[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.level >= MAX_NESTING - 1) throw new RangeError("Nested too deeply");
    if (tokens[index - 2]?.type === "list_item_open") drawCheckbox(token);
    const closed = token.nesting < 0 ? open.pop() : undefined;
    if (closed) {
      closed.siblings.push(drawContainer(closed.token, children));
      children = closed.siblings;
    } else if (token.nesting > 0) {
      open.push({ token, siblings: children });
      children = [];
    } else children.push(drawLeaf(token, source));
  }
  return children;
}

function parsed(text: string): ComponentChildren {
  try {
    if (text.length <= MAX_PARSED) return draw(parser.parse(text, {}), text.split("\n"));
  } catch {
    // Nested too deeply.
  }
  return <p class="plain">{text}</p>;
}

export function Markdown({ text }: { text: string }): ComponentChildren {
  return <div class="markdown">{useMemo(() => parsed(plainText(text)), [text])}</div>;
}
