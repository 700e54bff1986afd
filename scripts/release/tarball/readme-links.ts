// npm's page has only the README, so its relative links and pictures must lead to the repository.
import { fromMarkdown, type Handle } from "mdast-util-from-markdown";
import { type DefaultTreeAdapterTypes, parseFragment } from "parse5";
import type { Repository } from "./repository.ts";

/** An address, and where the README spells it. */
interface Link {
  start: number;
  end: number;
  address: string;
  isEmbedded: boolean;
}

const PICTURE = /\.(png|jpe?g|gif|svg|webp|avif)([?#]|$)/i;
const NOT_RELATIVE = /^([a-z][a-z\d+.-]*:|\/\/|#|$)/i;

function findHtmlLinks(html: string, offset: number, parent: DefaultTreeAdapterTypes.ParentNode): Link[] {
  return parent.childNodes.flatMap((node) => {
    if (!("attrs" in node)) return [];
    const links = node.attrs.flatMap(({ name }): Link[] => {
      const place = node.sourceCodeLocation?.attrs?.[name];
      if (!place || !["href", "src", "srcset", "poster"].includes(name)) return [];
      const [, lead = "", value = ""] =
        /^([^=]*=\s*["']?)(.*?)["']?$/s.exec(html.slice(place.startOffset, place.endOffset)) ?? [];
      // A srcset is a list such as "a.png 1x, b.png 2x".
      const addresses = value.matchAll(name === "srcset" ? /(?<=^\s*|,\s+)\S*[^\s,]/g : /\S(.*\S)?/g);
      return [...addresses].map(({ 0: address, index }) => {
        const start = offset + place.startOffset + lead.length + index;
        return { start, end: start + address.length, address, isEmbedded: name !== "href" };
      });
    });
    return [...links, ...findHtmlLinks(html, offset, node)];
  });
}

function findLinks(markdown: string): Link[] {
  const found: (() => Link[])[] = [];
  // The tree gives the place of a whole link, so the place of its address is noted during the parse.
  const noteAddress: Handle = function ({ start, end }) {
    const node = this.stack.at(-1);
    this.buffer();
    found.push(() => {
      if (!node || !("url" in node)) return [];
      // A footnote of one word parses as a definition.
      if (node.type === "definition" && node.identifier.startsWith("^")) return [];
      const isEmbedded = node.type === "image" || (node.type === "definition" && PICTURE.test(node.url));
      return [{ start: start.offset, end: end.offset, address: node.url, isEmbedded }];
    });
  };
  const noteHtml: Handle = function (token) {
    this.enter({ type: "html", value: "" }, token);
    this.buffer();
    const html = markdown.slice(token.start.offset, token.end.offset);
    found.push(() => findHtmlLinks(html, token.start.offset, parseFragment(html, { sourceCodeLocationInfo: true })));
  };
  const enter = {
    resourceDestinationString: noteAddress,
    definitionDestinationString: noteAddress,
    htmlFlow: noteHtml,
    htmlText: noteHtml,
  };
  fromMarkdown(markdown, { mdastExtensions: [{ enter }] });
  return found.flatMap((read) => read());
}

function absoluteAddress({ address, isEmbedded }: Link, folder: string, { host, commit }: Repository): string {
  const { pathname, search, hash } = new URL(address, `https://repository.invalid/${folder}/`);
  const root = isEmbedded ? host.file("", { committish: commit }) : host.browse("", { committish: commit });
  const absolute = root.replace(/\/$/, "") + pathname + search + hash;
  // These would end the address, in Markdown or in an attribute.
  return absolute.replace(/[()']/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

/** Changes nothing but the addresses. They name the commit, so a version's page stays true when files move. */
export function makeLinksAbsolute(readme: string, folder: string, repository: Repository): string {
  // The parser's offsets leave out a byte order mark.
  const markdown = readme.replace(/^\uFEFF/, "");
  return findLinks(markdown)
    .filter(({ address }) => !NOT_RELATIVE.test(address))
    .sort((one, other) => other.start - one.start)
    .reduce(
      (text, link) => text.slice(0, link.start) + absoluteAddress(link, folder, repository) + text.slice(link.end),
      markdown,
    );
}
