// Syntax colours, as elements and never as HTML text.
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import css from "highlight.js/lib/languages/css";
import diff from "highlight.js/lib/languages/diff";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import makefile from "highlight.js/lib/languages/makefile";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { createLowlight } from "lowlight";
import type { ComponentChildren } from "preact";

/** Anything longer stays plain: each token costs an element, and some grammars are slow on a long line. */
const MAX_COLOURED = { characters: 20_000, inLine: 500 };

const highlighter = createLowlight({
  bash,
  c,
  css,
  diff,
  go,
  ini,
  java,
  javascript,
  json,
  makefile,
  python,
  ruby,
  rust,
  sql,
  typescript,
  xml,
  yaml,
});
highlighter.registerAlias({ c: ["cpp", "cc", "hpp"], bash: ["shell"], css: ["scss"] });

type Node = ReturnType<typeof highlighter.highlight>["children"][number];

/** `src/a.ts` gives `ts`, and `Makefile` itself. */
export const languageOfPath = (path: string): string => path.split(/[./\\]/).at(-1) ?? "";

/** A token may span lines, so each piece of text takes the class of the innermost token around it. */
function addToLines(lines: ComponentChildren[][], node: Node, className?: string): void {
  if (node.type === "element") {
    const [own] = node.properties.className as string[];
    for (const child of node.children) addToLines(lines, child, own);
  } else if (node.type === "text") {
    for (const [index, text] of node.value.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push(className ? <span class={className}>{text}</span> : text);
    }
  }
}

/** Each line with its colours. `language` is a name or a file's extension. */
export function colourLines(lines: readonly string[], language = ""): readonly ComponentChildren[] {
  const code = lines.join("\n");
  const isTooLong = code.length > MAX_COLOURED.characters || lines.some(({ length }) => length > MAX_COLOURED.inLine);
  if (isTooLong || !highlighter.registered(language)) return lines;
  const coloured: ComponentChildren[][] = [[]];
  for (const node of highlighter.highlight(language, code).children) addToLines(coloured, node);
  return coloured;
}
