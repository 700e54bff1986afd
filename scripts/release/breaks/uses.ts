// The ways in which a program could use a release's exports, each written as a type for the compiler to work out.
import ts from "typescript";
import type { Compiled } from "./compile-reports.ts";

export interface Use {
  /** The export, such as `emit` or `entry_node.ModuleFile`. */
  name: string;
  kind: "value" | "type";
  /** Such as `<"ask:started">`, or empty. */
  typeArguments: string;
  /** The same, for a message. */
  label: string;
}

export function typeParametersOf(symbol: ts.Symbol, kind: Use["kind"]): readonly ts.TypeParameterDeclaration[] {
  const [node, ...overloads] = symbol.declarations ?? [];
  if (!node || (overloads.length > 0 && kind === "value")) return [];
  const initial = ts.isVariableDeclaration(node) ? node.type : node;
  if (!initial) return [];
  if (ts.isClassDeclaration(initial)) return initial.typeParameters ?? [];
  if (kind === "value") return (ts.isFunctionLike(initial) ? initial.typeParameters : undefined) ?? [];
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) ? (node.typeParameters ?? []) : [];
}

/**
 * Lists the uses of the file `before`. Two generic types can't be compared as they stand, so each is given type
 * arguments: every literal that it allows, such as every channel, or else a marked type that meets its constraint.
 * `constraints` are lines that the file must gain for that.
 */
export function listUses({ checker, exportsOf }: Compiled): { uses: Use[]; constraints: string[] } {
  const constraints: string[] = [];

  function listArguments({ name, constraint }: ts.TypeParameterDeclaration): [code: string, label: string][] {
    if (!constraint) return [[`{ "(${name.text})": true }`, name.text]];
    const type = checker.getTypeFromTypeNode(constraint);
    const members = type.isUnion() ? type.types : [type];
    if (members.every((member) => member.isLiteral())) {
      return members.map((member) => [checker.typeToString(member), checker.typeToString(member)]);
    }
    const alias = `Constraint${constraints.length}`;
    constraints.push(`export type ${alias} = ${constraint.getText()};`);
    return [[`Before.${alias} & { "(${name.text})": true }`, name.text]];
  }

  function listUsesOf(name: string, symbol: ts.Symbol, kind: Use["kind"]): Use[] {
    const parameters = typeParametersOf(symbol, kind);
    if (parameters.length === 0) return [{ name, kind, typeArguments: "", label: name }];
    const combinations = parameters
      .map(listArguments)
      .reduce<[string, string][][]>((all, next) => all.flatMap((first) => next.map((one) => [...first, one])), [[]]);
    // A type may also be written without the arguments that have defaults.
    const defaults = kind === "type" && parameters.every((one) => one.default);
    return [
      ...(defaults ? [{ name, kind, typeArguments: "", label: name }] : []),
      ...combinations.map((chosen) => ({
        name,
        kind,
        typeArguments: `<${chosen.map(([code]) => code).join(", ")}>`,
        label: `${name}<${chosen.map(([, label]) => label).join(", ")}>`,
      })),
    ];
  }

  const exported = [...exportsOf("before")];
  const listAll = (kind: Use["kind"], flags: ts.SymbolFlags): Use[] =>
    exported.flatMap(([name, symbol]) => (symbol.flags & flags ? listUsesOf(name, symbol, kind) : []));
  // The values come first, because they show which way each type goes.
  return { uses: [...listAll("value", ts.SymbolFlags.Value), ...listAll("type", ts.SymbolFlags.Type)], constraints };
}

/** A file that exports the use as `before` and as `after`. */
export function writeUse({ name, kind, typeArguments }: Use): string {
  const written = (module: string): string => `${kind === "value" ? "typeof " : ""}${module}.${name}${typeArguments}`;
  return `import * as Before from "./before.js";
    import * as After from "./after.js";
    export type before = ${written("Before")};
    export type after = ${written("After")};`;
}
