import { expect, it } from "vitest";
import { makeLinksAbsolute } from "../scripts/release/tarball/readme-links.ts";
import { parseRepository } from "../scripts/release/tarball/repository.ts";

it.each([
  "git@github.com:Owner/consort.git",
  "ssh://git@github.com:22/Owner/consort",
  "https://github.com/Owner/consort/",
  "https://user:secret@github.com/Owner/consort.git",
  "https://secret@github.com/Owner/consort",
])("the remote %s gives the repository's public address", (remote) => {
  const repository = parseRepository(remote, "abc");
  expect(repository.url).toBe("git+https://github.com/Owner/consort.git");
  expect(makeLinksAbsolute("[a](a) ![b](b)", "packages/x", repository)).not.toContain("secret");
});

it.each(["/srv/consort.git", "mirror/consort", "../consort", "C:\\consort", "git@alias:Owner/consort.git"])(
  "the remote %s gives no address",
  (remote) => expect(parseRepository(remote, "abc")).toBeUndefined(),
);

const PAGE = "https://github.com/o/r/tree/abc";
const RAW = "https://raw.githubusercontent.com/o/r/abc";

it.each([
  ['[a](../../docs/a.md#b "Title")', `[a](${PAGE}/docs/a.md#b "Title")`],
  ["| [schema.json](schema.json) |", `| [schema.json](${PAGE}/packages/x/schema.json) |`],
  ["[![a](a.png)](../other#use)", `[![a](${RAW}/packages/x/a.png)](${PAGE}/packages/other#use)`],
  ["😀 [a](<a (1).md>) [b](/LICENSE)", `😀 [a](<${PAGE}/packages/x/a%20%281%29.md>) [b](${PAGE}/LICENSE)`],
  ["[a]: a.md\r\n[b]: b.png", `[a]: ${PAGE}/packages/x/a.md\r\n[b]: ${RAW}/packages/x/b.png`],
  ['<img alt="a.png"\n  src="../../a.png">', `<img alt="a.png"\n  src="${RAW}/a.png">`],
  ["> See <a href='../y'>y</a>", `> See <a href='${PAGE}/packages/y'>y</a>`],
  ['<source srcset="/a.png 1x, /b.png 2x">', `<source srcset="${RAW}/a.png 1x, ${RAW}/b.png 2x">`],
  ["[a](#use) [b](https://pi.dev) [c](mailto:a@b.invalid)\n\n[^1]: Note"],
  ['`[a](a.md)`\n\n```md\n[a](a.md) <img src="a.png">\n```\n\n    [a](a.md)\n\n<!-- <img src="a.png"> -->'],
])("a packed README has %j with absolute links", (markdown, expected = markdown) => {
  expect(makeLinksAbsolute(markdown, "packages/x", parseRepository("git@github.com:o/r", "abc"))).toBe(expected);
});
