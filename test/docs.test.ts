import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { OLDEST_PI } from "@pi-consort/kit/extension/pi-version";
import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { docExample } from "../packages/testkit/src/doc-example.ts";

const find = (...patterns) =>
  globSync(patterns, { exclude: ["**/node_modules", "**/dist"] }).map((path) => path.replaceAll("\\", "/"));
const read = (path) => readFileSync(path, "utf8");
const PAGES = find("**/*.md", ".{changeset,github}/**/*.md");

const markdown = new MarkdownIt({ html: true });
const tokensOf = (page) => markdown.parse(read(page), {}).flatMap((token) => [token, ...(token.children ?? [])]);

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page) {
  const headings = tokensOf(page).filter((_token, index, tokens) => tokens[index - 1]?.type === "heading_open");
  const anchors = headings.map(({ children }) =>
    children
      .map(({ content }) => content)
      .join("")
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return anchors.map((anchor, index) => {
    const repeats = anchors.slice(0, index).filter((earlier) => earlier === anchor).length;
    return repeats ? `${anchor}-${repeats}` : anchor;
  });
}

function relativeLinksOf(page) {
  return tokensOf(page)
    .flatMap((token) =>
      token.type.startsWith("html")
        ? (token.content.match(/(?<=(?:href|src)=")[^"]*/g) ?? [])
        : (token.attrGet("href") ?? token.attrGet("src") ?? []),
    )
    .filter((link) => !URL.canParse(link));
}

function resolves(page, link) {
  const [path, anchor] = link.split("#").map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  if (!anchor) return existsSync(target);
  const text = target.endsWith(".md") ? target : join(target, "README.md");
  return existsSync(text) && anchorsOf(text).includes(anchor);
}

it("every relative link, anchor and picture resolves", () => {
  const links = PAGES.flatMap((page) => relativeLinksOf(page).map((link) => [page, link]));
  expect(links).toContainEqual(["README.md", "docs/images/terminal.png"]);
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});

it("every picture is on some page", () => {
  const text = PAGES.map(read).join();
  expect(find("docs/images/*").filter((path) => !text.includes(path.slice("docs/".length)))).toEqual([]);
});

it("every fenced example in the manual is taken from its page by a test", () => {
  const tested = find("{test,*/test,packages/*/test}/*.ts")
    .flatMap((path) => [...read(path).matchAll(/docExample\(\s*"([^"]+)",\s*"([^"]+)"/g)])
    .map(([, page, text]) => `${page}:\n${docExample(page, text)}`);
  // These two are for contributors: they show the layout, and commands that take minutes.
  const manual = find("README.md", "docs/*.md").filter((page) => !/architecture|benchmarks/.test(page));
  const examples = manual.flatMap((page) =>
    tokensOf(page).flatMap(({ type, content }) => (type === "fence" ? `${page}:\n${content}` : [])),
  );
  expect(new Set(examples)).toEqual(new Set(tested));
});

it("the pages state the oldest Pi that the code takes", () => {
  const current = PAGES.filter((page) => !page.endsWith("CHANGELOG.md"));
  const stated = current.flatMap((page) => read(page).match(/(?<=needs Pi )[\d.]+(?= or newer)/g) ?? []);
  expect(new Set(stated)).toEqual(new Set([OLDEST_PI]));
});

it("docs/extending.md shows the notes example as it is tested", () => {
  expect(docExample("docs/extending.md", "registerTool")).toBe(read("examples/notes/index.ts"));
  expect(docExample("docs/extending.md", "pocket.toolCall")).toBe(read("examples/notes/index.pocket.mjs"));
});
