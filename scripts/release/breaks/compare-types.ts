// The compiler works out every type, and judges those that are not the library's own. This walks down to them,
// because plain assignability lets a method narrow its parameter and an optional field vanish, and names no cause.
import ts from "typescript";
import type { Compiled } from "./compile-reports.ts";

/** `in` is from a caller to the library, which may come to take more. `out` is back, where it may promise more. */
export type Flow = "in" | "out";
type Breaks = Generator<string, void>;

const reverse = (flow: Flow): Flow => (flow === "in" ? "out" : "in");
const membersOf = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);
const isOptional = (symbol: ts.Symbol): boolean => Boolean(symbol.flags & ts.SymbolFlags.Optional);
const isObject = (type: ts.Type): boolean =>
  type.isIntersection() ? type.types.every(isObject) : Boolean(type.flags & ts.TypeFlags.Object);

function hasModifier({ valueDeclaration }: ts.Symbol, flags: ts.ModifierFlags): boolean {
  return Boolean(valueDeclaration && ts.getCombinedModifierFlags(valueDeclaration) & flags);
}

export class TypeComparison {
  private readonly compiled: Compiled;
  private readonly checker: ts.TypeChecker;
  private readonly handles: Set<ts.Symbol>;
  private readonly met = { in: new Set<ts.Type>(), out: new Set<ts.Type>() };

  constructor(compiled: Compiled, handles: Set<ts.Symbol>) {
    this.compiled = compiled;
    this.checker = compiled.checker;
    this.handles = handles;
  }

  /** The ways that a named type went in the comparisons so far. One that went nowhere may be both built and read. */
  flowsOf(type: ts.Type, name: ts.Symbol): Flow[] {
    const isOrHolds = (other: ts.Type): boolean =>
      [other.aliasSymbol, other.getSymbol()].includes(name) ||
      membersOf(type).every((member) => membersOf(other).includes(member));
    const both: Flow[] = ["in", "out"];
    const flows = both.filter((flow) => [...this.met[flow]].some(isOrHolds));
    return flows.length > 0 ? flows : both;
  }

  /** Yields each way in which `after` fails a caller who knew `before`. `open` are the comparisons around this one. */
  *compare(before: ts.Type, after: ts.Type, flow: Flow, path: string, open: unknown[][] = []): Breaks {
    // A constant such as a channel's name says nothing about the named types that allow its value.
    if (flow === "in" || open.length > 0) this.met[flow].add(before);
    if (before === after || open.some(([one, other, way]) => one === before && other === after && way === flow)) return;
    const symbol = before.getSymbol();
    if (flow === "in" && symbol && this.handles.has(symbol) && symbol.name === after.getSymbol()?.name) return;

    const inner = (one: ts.Type, other: ts.Type, step: string, way = flow): Breaks =>
      this.compare(one, other, way, path + step, [...open, [before, after, flow]]);
    const [given, taken] = flow === "in" ? [before, after] : [after, before];
    const changed = `${path} was ${this.checker.typeToString(before)}, and is now ${this.checker.typeToString(after)}`;

    if (taken.flags & ts.TypeFlags.Unknown && !(before.flags & ts.TypeFlags.Any)) return;
    if (after.flags & ts.TypeFlags.Any) {
      if (flow === "out") yield changed;
    } else if (before.flags & ts.TypeFlags.Any) {
      if (!(taken.flags & ts.TypeFlags.Unknown)) yield changed;
    } else if (given.isUnion() || taken.isUnion()) {
      yield* this.compareUnions(given, taken, flow, changed, inner);
    } else if (this.checker.isTupleType(before) && this.checker.isTupleType(after)) {
      yield* this.compareTuples(before, after, flow, changed, inner);
    } else if (this.areSameContainer(given, taken)) {
      const contentsNow = this.contentsOf(after);
      for (const [index, one] of this.contentsOf(before).entries()) {
        yield* inner(one, contentsNow[index] ?? one, this.checker.isArrayType(before) ? "[]" : `<${index}>`);
      }
    } else if (this.isOwnObject(before) && this.isOwnObject(after)) {
      yield* this.compareFields(before, after, flow, path, inner);
      yield* this.compareSignatures(before, after, flow, path, inner);
    } else if ((before.flags & after.flags & ts.TypeFlags.Instantiable) !== 0) {
      // A generic method's own types can't be worked out, so they must read the same.
      if (this.checker.typeToString(before) !== this.checker.typeToString(after)) yield changed;
      const [limit, limitNow] = [before, after].map((type) => type.getConstraint() ?? this.checker.getUnknownType());
      if (limit && limitNow && before.isTypeParameter()) yield* inner(limit, limitNow, "", "in");
    } else if (!this.checker.isTypeAssignableTo(given, taken)) yield changed;
  }

  private contentsOf(type: ts.Type): readonly ts.Type[] {
    const isReference =
      type.flags & ts.TypeFlags.Object && (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
    return isReference ? this.checker.getTypeArguments(type as ts.TypeReference) : [];
  }

  /** Such as `Promise`, `Set` or Pi's `ExtensionAPI`. */
  private isForeign(type: ts.Type): boolean {
    const symbol = type.getSymbol();
    const isNamed = symbol && symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
    return Boolean(isNamed && !this.compiled.declares(symbol));
  }

  private isOwnObject(type: ts.Type): boolean {
    return isObject(type) && !this.isForeign(type) && !this.checker.isTupleType(type);
  }

  private areSameContainer(given: ts.Type, taken: ts.Type): boolean {
    if (!this.isForeign(given) || !this.isForeign(taken)) return false;
    return given.symbol === taken.symbol || taken.symbol.name === `Readonly${given.symbol.name}`;
  }

  /** Each member that may be given must fit one that is taken. */
  private *compareUnions(given: ts.Type, taken: ts.Type, flow: Flow, changed: string, inner: Inner): Breaks {
    for (const member of membersOf(given)) {
      const attempts = membersOf(taken)
        .filter((other) => !isObject(member) || !this.areToldApart(member, other))
        .map((other) => ({
          isAlike: isObject(member) && isObject(other),
          breaks: [...(flow === "in" ? inner(member, other, "") : inner(other, member, ""))],
        }));
      if (attempts.some(({ breaks }) => breaks.length === 0)) continue;
      const [closest] = attempts.filter(({ isAlike }) => isAlike).sort((a, b) => a.breaks.length - b.breaks.length);
      yield* closest?.breaks ?? [changed];
    }
  }

  /** Whether a field such as `type: "open"` shows that they are different members of a union. */
  private areToldApart(one: ts.Type, other: ts.Type): boolean {
    return one.getProperties().some((field) => {
      const twin = other.getProperty(field.name);
      if (!twin) return false;
      const valuesOf = (symbol: ts.Symbol): unknown[] =>
        membersOf(this.checker.getTypeOfSymbol(symbol)).map((tag) => (tag.isLiteral() ? tag.value : undefined));
      const [tags, otherTags] = [valuesOf(field), valuesOf(twin)];
      return ![...tags, ...otherTags].includes(undefined) && !tags.some((tag) => otherTags.includes(tag));
    });
  }

  private *compareTuples(before: ts.Type, after: ts.Type, flow: Flow, changed: string, inner: Inner): Breaks {
    const shapeOf = (type: ts.Type): ts.TupleType => (type as ts.TupleTypeReference).target;
    const [given, taken] = flow === "in" ? [shapeOf(before), shapeOf(after)] : [shapeOf(after), shapeOf(before)];
    if (given.minLength < taken.minLength || (given.readonly && !taken.readonly)) yield changed;
    // A constant list may grow at its end.
    const itemsNow = this.contentsOf(after);
    for (const [index, item] of this.contentsOf(before).entries()) {
      const itemNow = itemsNow[index];
      yield* itemNow ? inner(item, itemNow, `[${index}]`) : [changed];
    }
  }

  private *compareFields(before: ts.Type, after: ts.Type, flow: Flow, path: string, inner: Inner): Breaks {
    const fieldsOf = (type: ts.Type): Map<string, ts.Symbol> => {
      const visible = type.getProperties().filter((field) => !hasModifier(field, ts.ModifierFlags.Private));
      return new Map(visible.map((field) => [field.name, field]));
    };
    const [fields, fieldsNow] = [fieldsOf(before), fieldsOf(after)];
    for (const [name, field] of fields) {
      const now = fieldsNow.get(name);
      const isReadonly = (one: ts.Symbol): boolean => hasModifier(one, ts.ModifierFlags.Readonly);
      if (!now) yield `${path}.${name} is gone`;
      else if (flow === "in" && isOptional(field) && !isOptional(now)) yield `${path}.${name} is now required`;
      else if (flow === "out" && !isOptional(field) && isOptional(now)) yield `${path}.${name} is now optional`;
      else if (flow === "out" && !isReadonly(field) && isReadonly(now)) yield `${path}.${name} is now read-only`;
      else yield* inner(this.checker.getTypeOfSymbol(field), this.checker.getTypeOfSymbol(now), `.${name}`);
    }
    for (const [name, field] of fieldsNow) {
      if (flow === "in" && !fields.has(name) && !isOptional(field)) yield `${path}.${name} is new, and required`;
    }
    const [keys, keysNow] = [this.checker.getIndexInfosOfType(before), this.checker.getIndexInfosOfType(after)];
    for (const { keyType, type } of keys) {
      const now = keysNow.find((one) => this.checker.isTypeAssignableTo(keyType, one.keyType));
      yield* now ? inner(type, now.type, ".*") : [`${path} no longer has keys of any name`];
    }
  }

  /** Each earlier overload must still be there. */
  private *compareSignatures(before: ts.Type, after: ts.Type, flow: Flow, path: string, inner: Inner): Breaks {
    for (const kind of [ts.SignatureKind.Call, ts.SignatureKind.Construct]) {
      const candidates = this.checker.getSignaturesOfType(after, kind);
      const signatures = this.checker.getSignaturesOfType(before, kind);
      if (flow === "in" && signatures.length === 0 && candidates.length > 0) yield `${path} must now be a function`;
      for (const signature of signatures) {
        const attempts = candidates.map((now) => [...this.compareCalls(signature, now, flow, path, inner)]);
        yield* attempts.sort((a, b) => a.length - b.length)[0] ?? [`${path} is no longer a function`];
      }
    }
  }

  private *compareCalls(before: ts.Signature, after: ts.Signature, flow: Flow, path: string, inner: Inner): Breaks {
    const [parameters, parametersNow] = [before.parameters, after.parameters];
    const nodeOf = (parameter: ts.Symbol): ts.ParameterDeclaration =>
      parameter.valueDeclaration as ts.ParameterDeclaration;
    const isRest = (parameter?: ts.Symbol): boolean => Boolean(parameter && nodeOf(parameter).dotDotDotToken);
    const isRequired = (parameter?: ts.Symbol): boolean =>
      Boolean(parameter && !isRest(parameter) && !nodeOf(parameter).questionToken);
    for (const [index, parameter] of parametersNow.entries()) {
      // A caller's own function may ignore an argument that it is now given.
      if (flow === "out" && isRequired(parameter) && !isRequired(parameters[index])) {
        yield `${path}(${parameter.name}) is now required`;
      }
    }
    for (const [index, parameter] of parameters.entries()) {
      const step = `(${parameter.name})`;
      if (index >= parametersNow.length && !isRest(parametersNow.at(-1))) yield `${path}${step} is gone`;
      else if (isRest(parameter) && !isRest(parametersNow.at(-1))) yield `${path}${step} is no longer a list`;
      else {
        const [type, typeNow] = [before.getTypeParameterAtPosition(index), after.getTypeParameterAtPosition(index)];
        yield* inner(type, typeNow, step, reverse(flow));
      }
    }

    const [guard, guardNow] = [before, after].map((one) => this.checker.getTypePredicateOfSignature(one)?.type);
    if (guard && guardNow) yield* inner(guard, guardNow, "()");
    else if (flow === "out" ? guard : guardNow) yield `${path} has lost or gained its type guard`;
    const taken = (flow === "in" ? after : before).getReturnType();
    if (!(taken.flags & ts.TypeFlags.Void)) yield* inner(before.getReturnType(), after.getReturnType(), "()");
    // A caller expects the work to be done when the call returns.
    else if (flow === "out" && after.getReturnType().getProperty("then")) yield `${path}() now returns a promise`;
  }
}

/** Compares two parts of the types at hand. `step` extends the path, and the flow stays unless another is given. */
type Inner = (before: ts.Type, after: ts.Type, step: string, flow?: Flow) => Breaks;
