import { sep } from "node:path";
import { useSandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { Type } from "typebox";
import { describe, expect, it } from "vitest";
import { formatProblems, loadConfig } from "../src/config/index.ts";

const schema = Type.Object({
  name: Type.Optional(Type.String()),
  size: Type.Optional(Type.Unsafe({ type: "string", enum: ["small", "large"] })),
  items: Type.Optional(
    Type.Array(Type.Object({ id: Type.String(), count: Type.Optional(Type.Integer({ minimum: 1, maximum: 9 })) })),
  ),
});
const CLEAN = { name: "Café", size: "small", items: [{ id: "a", count: 2 }] };
const text = JSON.stringify(CLEAN, null, 2);

function load(content, { sandbox = useSandbox(), trusted = true, lastGood } = {}) {
  if (content !== undefined) sandbox.write("agent/x.json", content);
  const project = { cwd: sandbox.cwd, isProjectTrusted: () => trusted };
  const { value, problems } = loadConfig({ fileName: "x.json", schema }, project, lastGood);
  return { value, problems: formatProblems(problems).replaceAll(sandbox.agentDir + sep, "") };
}

describe("loadConfig", () => {
  it.each([
    ["a BOM", `\ufeff${text}`],
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["UTF-16 LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16 BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["two BOMs", `\ufeff\ufeff${text}`],
    ["comments", `// mine\n${text.replace("{", "{ /* x */")}`],
    ["trailing commas", text.replace("2\n", "2,\n").replace("]", "],")],
    ["an enum in another case", text.replace("small", "SMALL")],
  ])("reads a file with %s like a clean one", (_name, content) => {
    expect(load(content)).toEqual({ value: CLEAN, problems: "" });
  });

  it.each([undefined, "", " \r\n", "\ufeff", "// nothing yet", '{ "name": null }'])("reads %j as empty", (content) => {
    expect(load(content)).toEqual({ value: {}, problems: "" });
  });

  it.each([
    ['"name"', '"nmae"', 'x.json:2: nmae: unknown key. Did you mean "name"?', { name: undefined }],
    [
      '"small"',
      '"smal"',
      'x.json:3: size: expected "small" or "large", found "smal". Did you mean "small"?',
      { size: undefined },
    ],
    [
      ": 2",
      ': "2"',
      "x.json:7: items[0].count: expected a whole number from 1 to 9, found text.",
      { items: [{ id: "a" }] },
    ],
    ['"id": "a",', "", "x.json:5: items[0].id: is missing; expected text.", { items: [] }],
    ['"small",', '"small"', "x.json:4: items: expected a comma.", {}],
    ['"a",', '"a"', "x.json:7: items[0].count: expected a comma.", { items: [] }],
  ])("with %s as %s names the place, and keeps the rest", (from, to, problems, changed) => {
    expect(load(text.replace(from, to))).toEqual({ value: { ...CLEAN, ...changed }, problems });
  });

  it.each([
    ["over the limit of 1 MiB", " ".repeat(1024 * 1024 + 1)],
    ["nested too deeply", "[".repeat(200_000)],
    ["line 2 is not UTF-8", Buffer.from(text, "latin1")],
    ["line 1 is not UTF-8", Buffer.from("{}", "utf16le")],
    ["expected an object", "[]"],
  ])("says %s", (message, content) => {
    expect(load(content)).toEqual({ value: {}, problems: expect.stringContaining(message) });
  });

  it("keeps the last good config while the file doesn't parse", () => {
    const options = { sandbox: useSandbox(), lastGood: new Map() };
    load(text, options);
    expect(load("{ name: ", options)).toEqual({ value: CLEAN, problems: expect.stringContaining("x.json:1") });
  });

  it("lets a trusted project override the user, and no other", () => {
    const sandbox = useSandbox();
    sandbox.write("project/.pi/x.json", { size: "large" });
    expect([true, false].map((trusted) => load(text, { sandbox, trusted }).value)).toEqual([
      { ...CLEAN, size: "large" },
      CLEAN,
    ]);
  });

  it("never throws, and reports whatever it leaves out, however the file is cut up", async () => {
    const sandbox = useSandbox();
    await fc.assert(
      fc.property(fc.nat(text.length), fc.nat(12), fc.string({ maxLength: 3 }), (at, length, insert) => {
        const damaged = text.slice(0, at) + insert + text.slice(at + length);
        const { value, problems } = load(damaged, { sandbox });
        if (problems === "") expect(value).toEqual(parse(damaged));
        else expect(problems).toMatch(/^x\.json:\d+: /);
      }),
    );
  });
});
