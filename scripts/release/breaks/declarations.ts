// Whether a program written against one API report still compiles, and still works, against the next.
import ts from "typescript";
import { type Flow, TypeComparison } from "./compare-types.ts";
import { codeOf, compile, type Compiled } from "./compile-reports.ts";
import { listUses, typeParametersOf, type Use, writeUse } from "./uses.ts";

/** A constant such as `MAX_ANSWER_LENGTH` has its value for a type, and may still be loosened. */
function isLoosenedLimit(name: string, before: ts.Type, after: ts.Type): boolean {
  if (!before.isNumberLiteral() || !after.isNumberLiteral()) return false;
  return after.value > before.value ? /(^|[._])MAX_/.test(name) : /(^|[._])MIN_/.test(name);
}

/** An object of methods that an exported function or class makes. Callers pass it on, and don't build their own. */
function findHandles({ checker, exportsOf }: Compiled): Set<ts.Symbol> {
  const isMethod = (member: ts.Symbol): boolean => checker.getTypeOfSymbol(member).getCallSignatures().length > 0;
  const made = [...exportsOf("before").values()].flatMap((symbol) => {
    if (symbol.flags & ts.SymbolFlags.Class) return symbol;
    const signatures = checker.getTypeOfSymbol(symbol).getCallSignatures();
    const results = signatures.map((signature) => signature.getReturnType());
    return results.flatMap((type) => (type.getProperties().every(isMethod) ? (type.getSymbol() ?? []) : []));
  });
  return new Set(made);
}

export function findDeclarationBreaks(beforeReport: string, afterReport: string): string[] {
  const [before, after] = [codeOf(beforeReport), codeOf(afterReport)];
  const { uses, constraints } = listUses(compile({ before }));
  const compiled = compile({
    before: before + constraints.join("\n"),
    after,
    ...Object.fromEntries(uses.map((use, index) => [`use${index}`, writeUse(use)])),
  });
  const { checker, exportsOf, errorsIn } = compiled;
  // A name that can't be resolved becomes `any`, which would match everything.
  const [error] = errorsIn("after");
  if (error) return [`its API report does not compile: ${error}`];

  const [exported, exportedNow] = [exportsOf("before"), exportsOf("after")];
  const comparison = new TypeComparison(compiled, findHandles(compiled));

  function findConstraintBreaks({ name, kind }: Use, symbol: ts.Symbol, symbolNow: ts.Symbol): string[] {
    const constraintOf = (parameter?: ts.TypeParameterDeclaration): ts.Type =>
      parameter?.constraint ? checker.getTypeFromTypeNode(parameter.constraint) : checker.getUnknownType();
    const now = typeParametersOf(symbolNow, kind);
    return typeParametersOf(symbol, kind).flatMap((one, index) => [
      ...comparison.compare(constraintOf(one), constraintOf(now[index]), "in", `${name}<${one.name.text}>`),
    ]);
  }

  function findUseBreaks(use: Use, index: number): string[] {
    const { name, kind, label } = use;
    const [symbol, symbolNow] = [exported.get(name), exportedNow.get(name)];
    const meaning = kind === "value" ? ts.SymbolFlags.Value : ts.SymbolFlags.Type;
    if (!symbol || !symbolNow || !(symbolNow.flags & meaning)) return [`${name} is no longer exported`];
    const narrowed = findConstraintBreaks(use, symbol, symbolNow);
    if (narrowed.length > 0) return narrowed;

    const sides = [...exportsOf(`use${index}`).values()];
    const [type, typeNow] = sides.map((side) => checker.getDeclaredTypeOfSymbol(side));
    if (!type || !typeNow || isLoosenedLimit(name, type, typeNow)) return [];
    const [refusal] = errorsIn(`use${index}`);
    if (refusal) return [`${label} no longer compiles: ${refusal}`];
    const flows: Flow[] = kind === "value" ? ["out"] : comparison.flowsOf(type, symbol);
    return flows.flatMap((flow) => [...comparison.compare(type, typeNow, flow, label)]);
  }

  return [...new Set(uses.flatMap(findUseBreaks))];
}
