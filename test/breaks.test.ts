import { beforeAll, describe, expect, it } from "vitest";
import { findDeclarationBreaks } from "../scripts/release/breaks/declarations.ts";
import { findSchemaBreaks } from "../scripts/release/breaks/schemas.ts";

describe("declarations", () => {
  const sentAndHeard = "export function emit(p: P): void; export function on(h: (p: P) => void): void;";
  const channels = `export type Channel = keyof Payloads; type Payload<C extends Channel> = Payloads[C];
    export function emit<C extends Channel>(channel: C, payload: Payload<C>): void;
    export function on<C extends Channel>(channel: C, handler: (payload: Payload<C>) => void): void;`;
  // «old¦new» marks a change. A case with no message is harmless.
  const CASES = [
    ["export const a: 1; «export const b: 1;¦»", "b is no longer exported"],
    ["export const a: 1; «export¦» type B = 1;", "B is no longer exported"],
    ["export «class¦interface» A {}", "A is no longer exported"],
    ["export function f(a: string« | number¦»): void;", "f(a) was string | number, and is now string"],
    ["export function f(a«?¦»: string): void;", "f(a) is now required"],
    ["export function f(«¦a: string»): void;", "f(a) is now required"],
    ["export function f(«a?: string¦»): void;", "f(a) is gone"],
    ["export function f(a: «readonly¦» string[]): void;", "f(a) was readonly string[]"],
    ["export function f(a: «any¦string»): void;", "f(a) was any"],
    ["export function f(...a: «unknown¦string»[]): void;", "f(a) was unknown"],
    ["export function f(a: string): void; «export function f(a: number): void;¦»", "f(a) was number"],
    ["export function f(): Promise<string«¦ | null»>;", "f()<0> was string"],
    ["export function f(): «string¦any»;", "f() was string, and is now any"],
    ["export function f(): «void¦Promise<void>»;", "f() now returns a promise"],
    ["export function f(): { a«¦?»: 1 };", "f().a is now optional"],
    ["export function f(): { m(a: 1« | 2¦»): void };", "f().m(a) was"],
    ["export function f(o: { m(a: 1«¦ | 2»): void }): void;", "f(o).m(a) was"],
    ["export function f(o: { a?: 1; «b?: 1¦» }): void;", "f(o).b is gone"],
    ["export function f(o: { a?: 1; «¦b: 1» }): void;", "f(o).b is new, and required"],
    ["export function f(o: Record<string, { a«?¦»: 1 }>): void;", "f(o).*.a is now required"],
    ["export function f(a: unknown): «a is string¦boolean»;", "type guard"],
    ["export function f<T«¦ extends string»>(a: T): T;", "f<T> was unknown"],
    ["export function f<T extends object>(a: T): «T¦object»;", "f<T>() was"],
    ["export function f(): { m<T«¦ extends string»>(a: T): void };", "f().m(a) was unknown"],
    ["export function f(pi: Pi.«ExtensionContext¦ExtensionCommandContext»): void;", "f(pi) was ExtensionContext"],
    ["export class A { constructor(a: 1« | 2¦»); }", "A(a) was"],
    ["export class A { «¦private» m(): void; }", ".m is gone"],
    ["export interface A { a«?¦»: 1 }", "A.a is now required"],
    ["export interface A { a: 1«¦ | 2» }", "A.a was 1"],
    ["export interface A<T> { a: T«¦[]» }", "A<T>.a was"],
    ["export interface A { next?: A; a: «1¦2» }", "A.a was 1"],
    ['export const CHANNEL = "«a¦b»";', 'CHANNEL was "a", and is now "b"'],
    ["export const MAX_SIZE = «10¦9»;", "MAX_SIZE was 10"],
    ['export const MODES: readonly ["a"«, "b"¦»];', "MODES was"],
    [`export interface P { a«?¦»: 1 } ${sentAndHeard}`, "emit(p).a is now required"],
    [`export interface P { a«¦?»: 1 } ${sentAndHeard}`, "on(h)(p).a is now optional"],
    [`export type P = { is: "a" } | { is: "b"; n?: 1«¦ | 2» }; ${sentAndHeard}`, "on(h)(p).n was"],
    [`export type P = { is: "a" }«¦ | { is: "b" }»; ${sentAndHeard}`, "on(h)(p) was"],
    [`interface Payloads { a: {}; b: { id: «string¦number» } } ${channels}`, 'emit<"b">(payload).id was string'],
    [`interface Payloads { a: {}; «b: {}¦» } ${channels}`, "emit<C> was"],

    ["export const a: 1; «¦export const b: 1; export type C = 1;»"],
    ["export function f(«a¦renamed»: string«¦ | number, b?: 1»): «void¦number»;"],
    ["export function f(a«¦?»: «¦readonly» string[]): string« | null¦»;"],
    ["export function f(a: «string¦unknown»): void; «¦export function f(): void;»"],
    ["export function f(a: «string¦any», done: () => «void¦void | Promise<void>»): void;"],
    ["export function f(handler: (a: 1«¦, b: 2») => void): void;"],
    ["export type Mode = 1 | 2«¦ | 3»; export function f(mode?: Mode): void;"],
    ["export interface Options { a«¦?»: 1«¦; b?: 1» } export function f(o?: Options): void;"],
    ["export interface Result<T> { a«?¦»: T«¦; b: 1» } export function f<T>(a: T): Result<T>[];"],
    ["export interface H { a(): 1«¦; b(): 1» } export function make(): H; export function use(h: H): void;"],
    ["export class A extends Error { private «a¦b»; «¦m(): void;» } export function f(a: A): A;"],
    ["export function f<«T extends string¦U»>(a: «T¦U»): «T¦U»;"],
    ["export function f(): { m<T>(a: T«¦, b?: 1»): T };"],
    ["export function f(pi: Pi.«ExtensionCommandContext¦ExtensionContext»): void;"],
    ['export const MAX_SIZE = «10¦11»; export const MODES: readonly ["a"«¦, "b"»];'],
    [`export interface P { next?: P; a: boolean«¦; b?: 1» } ${sentAndHeard}`],
    [`interface Payloads { old: { id: 1 }; «¦added: { id: 2 }» } export const OLD = "old"; ${channels}`],
  ];
  let found;

  // One run of the compiler judges them all, each in a namespace as a library's further entries are.
  beforeAll(() => {
    const report = (side) => {
      const namespaces = CASES.map(([code], index) => `declare namespace case${index} { ${code} export {}; }`);
      const exports = CASES.map((_, index) => `export { case${index} };`);
      const lines = ['import * as Pi from "@earendil-works/pi-coding-agent";', ...namespaces, ...exports];
      return `\`\`\`ts\n${lines.join("\n").replace(/«(.*?)¦(.*?)»/g, side)}\n\`\`\`\n`;
    };
    found = findDeclarationBreaks(report("$1"), report("$2"));
  });

  it.each(CASES.map(([code, message], index) => [code.split("\n")[0], message, index]))("%s", (_, message, index) => {
    const own = found.filter((one) => one.startsWith(`case${index}.`)).join("\n");
    expect(own).toEqual(message ? expect.stringContaining(message) : "");
  });

  it("refuses a report with a name that it can't resolve", () => {
    const report = (type) => `\`\`\`ts\nexport const a: ${type};\n\`\`\``;
    expect(findDeclarationBreaks(report("1"), report("Lost"))).toEqual([expect.stringContaining("does not compile")]);
  });
});

describe("schemas", () => {
  const text = (more) => ({ type: "string", ...more });
  const object = (properties, more) => ({ type: "object", properties, ...more });
  const action = (type, more) => object({ type: { const: type }, ...more }, { required: ["type"] });

  it.each([
    [text({ maxLength: 10 }), text({ maxLength: 9 }), "x has maxLength 9, and had 10"],
    [text(), text({ minLength: 1 }), "x has minLength 1, and had none"],
    [text(), text({ pattern: "^a" }), "pattern"],
    [text({ pattern: "^a|^b" }), text({ pattern: "^a" }), "pattern"],
    [text(), text({ format: "uri" }), "format"],
    [text(), text({ enum: ["a"] }), "x has const"],
    [text({ enum: ["a", "b"] }), text({ enum: ["a"] }), 'x no longer takes "b"'],
    [{ anyOf: [{ const: 1 }, { const: 2 }] }, { enum: [1] }, "x no longer takes 2"],
    [{ type: "number" }, { type: "integer" }, "type"],
    [{ type: "number", minimum: -1 }, { type: "number", minimum: 0 }, "minimum"],
    [{ type: "number", maximum: 5 }, { type: "number", exclusiveMaximum: 5 }, "exclusiveMaximum"],
    [{ type: ["string", "null"] }, text(), "type"],
    [{ type: "array", maxItems: 3 }, { type: "array", maxItems: 2 }, "maxItems"],
    [{ type: "array" }, { type: "array", uniqueItems: true }, "uniqueItems"],
    [{ type: "array", items: text() }, { type: "array", items: text({ maxLength: 1 }) }, "x[] has maxLength"],
    [object({ a: text() }), object({ a: text() }, { required: ["a"] }), "x.a is now required"],
    [object({}), object({}, { additionalProperties: false }), "x.* is no longer allowed"],
    [object({}), object({}, { patternProperties: { "^a": text() } }), "x.* has type"],
    [{ anyOf: [action("a"), action("b")] }, { anyOf: [action("a")] }, 'x.type no longer takes "b"'],
    [
      { anyOf: [action("a"), action("b", { n: text() })] },
      { anyOf: [action("a"), action("b", { n: text({ maxLength: 1 }) })] },
      "x.n has maxLength",
    ],
  ])("%j to %j is a break, and the way back is not", (loose, tight, message) => {
    expect(findSchemaBreaks(loose, tight, "x").join()).toContain(message);
    expect(findSchemaBreaks(tight, loose, "x")).toEqual([]);
  });

  it("takes a new optional key and new wording, but no lost key", () => {
    const [one, two] = [object({ a: text() }), object({ a: text({ description: "New." }), b: text() })];
    expect([findSchemaBreaks(one, two, "x"), findSchemaBreaks(two, one, "x")]).toEqual([[], ["x.b is gone"]]);
  });
});
