// An API report's code block is a file of declarations, so the compiler can read two of them side by side.
import { join } from "node:path";
import ts from "typescript";
import { REPO_ROOT } from "../../../packages/testkit/src/paths.ts";

const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  lib: ["lib.es2024.d.ts"],
  types: ["node"],
  strict: true,
};

/** The declarations of JavaScript, Node and Pi, which are slow to parse. */
const parsed = new Map<string, ts.SourceFile | undefined>();

export interface Compiled {
  checker: ts.TypeChecker;
  /** By name. Those of a further entry are named like `entry_node.findModules`. */
  exportsOf: (file: string) => Map<string, ts.Symbol>;
  /** Whether a symbol comes from one of the given files. */
  declares: (symbol: ts.Symbol) => boolean;
  errorsIn: (file: string) => string[];
}

export function codeOf(report: string): string {
  const code = /^```ts\r?$(.*)^```/ms.exec(report)?.[1] ?? "";
  // A report leaves out `declare`. Without `export {}`, even what lacks the keyword would count as exported.
  return `${code.replace(/^(?=(function|const|let|var|abstract|class|enum|namespace) )/gm, "declare ")}\nexport {};\n`;
}

/** Compiles files that exist only in memory. They import each other as `./NAME.js`, and find the checkout's packages. */
export function compile(files: Record<string, string>): Compiled {
  const pathOf = (file: string): string => join(REPO_ROOT, `${file}.d.ts`).replaceAll("\\", "/");
  const texts = new Map(Object.entries(files).map(([file, text]) => [pathOf(file), text]));
  const disk = ts.createCompilerHost(OPTIONS);
  const program = ts.createProgram([...texts.keys()], OPTIONS, {
    ...disk,
    getCurrentDirectory: () => REPO_ROOT,
    fileExists: (path) => texts.has(path) || disk.fileExists(path),
    getSourceFile(path, version) {
      const text = texts.get(path);
      if (text !== undefined) return ts.createSourceFile(path, text, version, true);
      if (!parsed.has(path)) parsed.set(path, disk.getSourceFile(path, version));
      return parsed.get(path);
    },
  });
  const checker = program.getTypeChecker();

  const listExports = (module: ts.Symbol | undefined, prefix = ""): [string, ts.Symbol][] =>
    (module ? checker.getExportsOfModule(module) : []).flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const name = prefix + exported.name;
      const isOnlyNamespace = symbol.declarations?.every(ts.isModuleDeclaration);
      return isOnlyNamespace ? listExports(symbol, `${name}.`) : [[name, symbol]];
    });
  return {
    checker,
    exportsOf(file) {
      const source = program.getSourceFile(pathOf(file));
      return new Map(listExports(source && checker.getSymbolAtLocation(source)));
    },
    declares: (symbol) => symbol.declarations?.some((node) => texts.has(node.getSourceFile().fileName)) ?? false,
    errorsIn(file) {
      const source = program.getSourceFile(pathOf(file));
      const errors = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
      return errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
    },
  };
}
