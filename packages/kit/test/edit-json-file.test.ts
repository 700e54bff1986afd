import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { IS_WINDOWS, useSandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import { stripComments } from "jsonc-parser";
import { describe, expect, it } from "vitest";
import { DamagedFileError, editJsonFile } from "../src/json-file/index.ts";

describe("editJsonFile", () => {
  const edited = (content, ...edits) => {
    const path = useSandbox().write("x.json", content);
    editJsonFile(
      path,
      edits.map(([key, value]) => ({ path: [key], value })),
    );
    return readFileSync(path);
  };

  it("keeps comments when it sets and removes", () => {
    const before = '{\n  // first\n  "a": 1, // of a\n  "b": 2,\n  // of c\n  "c": 3\n}\n';
    expect(String(edited(before, ["a", 5], ["b", undefined]))).toBe(
      '{\n  // first\n  "a": 5, // of a\n  // of c\n  "c": 3\n}\n',
    );
    expect(String(edited(before, ["c", undefined]))).toBe('{\n  // first\n  "a": 1, // of a\n  "b": 2\n  // of c\n}\n');
    expect(String(edited("// mine\n", ["a", 1]))).toBe('// mine\n{\n  "a": 1\n}\n');
  });

  it("keeps the encoding, line ends and indentation", () => {
    const utf16 = (body) => Buffer.from(`\ufeff{\r\n\t${body}\r\n}`, "utf16le");
    expect(edited(utf16('"a": 1'), ["b", 2])).toEqual(utf16('"a": 1,\r\n\t"b": 2'));
  });

  it("adds after a comment, inside a null, and on the line of a one-line object", () => {
    const path = useSandbox().write("x.json", '{\n  "a": null,\n  "b": { "x": 1 } // of b\n}\n');
    editJsonFile(path, [
      { path: ["a", "x"], value: { on: true } },
      { path: ["b", "y"], value: [2] },
      { path: ["c"], value: 3 },
    ]);
    expect(readFileSync(path, "utf8")).toBe(
      '{\n  "a": {\n    "x": {\n      "on": true\n    }\n  },\n  "b": { "x": 1, "y": [2] }, // of b\n  "c": 3\n}\n',
    );
  });

  it("makes just the changes, keeps every comment, and leaves strict JSON strict", async () => {
    const sandbox = useSandbox();
    const key = fc.constantFrom("a", "b", "c");
    const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", "/* note */", " // note\n");
    const objectOf = (value) =>
      fc
        .tuple(fc.array(fc.tuple(gap, key, value, gap), { maxLength: 4 }), gap)
        .map(([all, end]) => `{${all.map(([pre, name, text, post]) => `${pre}"${name}": ${text}${post}`)}${end}}`);
    const section = objectOf(fc.constantFrom("1", "null", '"x, }"'));
    const file = fc.tuple(section, objectOf(fc.constant("0"))).map(([inner, outer]) => {
      return `{"in": ${inner}${outer.includes('"') ? "," : ""}${outer.slice(1)}`;
    });
    const value = fc.constantFrom(undefined, 7, { deep: [true] });
    const edits = fc.array(fc.tuple(fc.constantFrom([], ["in"], ["new"]), key, value), { maxLength: 6 });
    const strict = (text) => JSON.parse(stripComments(text));

    await fc.assert(
      fc.property(file, edits, (before, changes) => {
        const path = sandbox.write("x.json", before);
        editJsonFile(
          path,
          changes.map(([parent, name, value]) => ({ path: [...parent, name], value })),
        );
        const expected = { ...strict(before), new: {} };
        for (const [[parent], name, value] of changes) (expected[parent] ?? expected)[name] = value;
        const after = readFileSync(path, "utf8");
        expect({ new: {}, ...strict(after) }).toEqual(expected);
        expect(after.match(/note/g)).toEqual(before.match(/note/g));
      }),
      { numRuns: 300 },
    );
  });

  it("refuses edits that overlap", () => {
    const path = useSandbox().write("x.json", "{}");
    const edits = [["a"], ["a", "b"]].map((at) => ({ path: at, value: 1 }));
    expect(() => editJsonFile(path, edits)).toThrow("overlap at a.b");
    expect(() => editJsonFile(path, edits.toReversed())).toThrow("overlap at a.");
  });

  it("creates the missing target of a symlink", () => {
    const sandbox = useSandbox();
    const link = join(sandbox.agentDir, "x.json");
    symlinkSync("../dotfiles/x.json", link);
    editJsonFile(link, [{ path: ["a"], value: 1 }]);
    expect([lstatSync(link).isSymbolicLink(), sandbox.read("dotfiles/x.json")]).toEqual([true, '{\n  "a": 1\n}\n']);
  });

  it.each(["dotfiles/x.json", "agent/link.json"])("never replaces a read-only file, given %s", (name) => {
    const sandbox = useSandbox();
    chmodSync(sandbox.write("dotfiles/x.json", "{}"), 0o444);
    symlinkSync("../dotfiles/x.json", join(sandbox.agentDir, "link.json"));
    const path = join(sandbox.root, name);
    expect(() => editJsonFile(path, [{ path: ["a"], value: 1 }])).toThrow(`${path} is read-only`);
    expect([sandbox.read(name), existsSync(`${path}.lock`)]).toEqual(["{}", false]);
  });

  it("follows a symlink, keeps the mode, and leaves no other file", () => {
    const sandbox = useSandbox();
    const target = sandbox.write("dotfiles/x.json", "{}");
    const link = join(sandbox.agentDir, "x.json");
    chmodSync(target, 0o600);
    symlinkSync("../dotfiles/x.json", link);
    editJsonFile(link, [{ path: ["a"], value: 1 }]);
    // On Windows a mode only says whether the file is read-only.
    expect([lstatSync(link).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([
      true,
      IS_WINDOWS ? 0o666 : 0o600,
    ]);
    expect([JSON.parse(sandbox.read("dotfiles/x.json")), readdirSync(join(target, ".."))]).toEqual([
      { a: 1 },
      ["x.json"],
    ]);
  });

  it("never replaces a file that doesn't parse", () => {
    const path = useSandbox().write("x.json", '{ "a": ');
    expect(() => editJsonFile(path, [{ path: ["a"], value: 1 }])).toThrow(DamagedFileError);
    expect(readFileSync(path, "utf8")).toBe('{ "a": ');
  });
});
