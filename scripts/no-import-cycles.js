// An ESLint rule. The published ones skip imports of types, but those tie two files together for a reader just as much.
import { existsSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import ts from "typescript";

const importsByFile = new Map();

/** Packages can't import each other in a circle, by their own rule, so relative imports are enough. */
function readImports(file) {
  if (!importsByFile.has(file)) {
    const source = existsSync(file) ? readFileSync(file, "utf8") : "";
    const names = ts.preProcessFile(source).importedFiles.map(({ fileName }) => fileName);
    const files = names.filter((name) => name.startsWith(".")).map((name) => resolve(dirname(file), name));
    importsByFile.set(file, files);
  }
  return importsByFile.get(file);
}

function findRoute(from, to, seen = new Set()) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const next of readImports(from)) {
    const rest = findRoute(next, to, seen);
    if (rest) return [from, ...rest];
  }
}

export default {
  meta: { type: "problem", messages: { cycle: "These files import each other in a circle: {{route}}." } },
  create(context) {
    const folder = dirname(context.filename);
    // An editor keeps ESLint running while files change.
    importsByFile.delete(context.filename);
    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType"(node) {
        const name = node.source?.value;
        const route =
          typeof name === "string" && name.startsWith(".") && findRoute(resolve(folder, name), context.filename);
        if (!route) return;
        const names = [context.filename, ...route].map((file) => relative(folder, file));
        context.report({ node, messageId: "cycle", data: { route: names.join(" → ") } });
      },
    };
  },
};
