// Reads and edits one approvals.json.
import { createHash } from "node:crypto";
import type { ApprovalMode } from "@pi-consort/contracts";
import { validate } from "@pi-consort/kit/config";
import {
  DamagedFileError,
  editJsonFile,
  type JsonEdit,
  type JsonFile,
  type Problem,
  propertiesOf,
  readJsonFile,
} from "@pi-consort/kit/json-file";
import { type List, LISTS, readRule, type Rule, showRule } from "../rules/rule.ts";
import { ApprovalsConfigSchema } from "../schema.ts";

export interface RuleFile {
  path: string;
  /** Of its text. Undefined if there is no file, or it can't be read. */
  hash: string | undefined;
  mode: ApprovalMode | undefined;
  rules: Rule[];
  /** The rules that can never match. They do no harm. */
  unmatchable: { list: List; text: string; problem: Problem }[];
  damage: Problem[];
}

export interface RuleFileChange {
  mode?: ApprovalMode | undefined;
  add?: readonly Pick<Rule, "list" | "text">[];
  remove?: readonly Pick<Rule, "list" | "text">[];
}

function interpret(path: string, file: JsonFile, cwd: string): RuleFile {
  const { value, problems } = validate(file, ApprovalsConfigSchema);
  const hash = file.source && createHash("sha256").update(file.source.text).digest("hex");
  const read: RuleFile = {
    path,
    hash,
    mode: (value as Partial<RuleFile>).mode,
    rules: [],
    unmatchable: [],
    damage: problems,
  };
  for (const { key, value: items } of propertiesOf(file.root)) {
    const list = LISTS.find((name) => name === key);
    for (const [index, node] of (items.children ?? []).entries()) {
      const text: unknown = node.value;
      if (!list || typeof text !== "string") continue;
      const rule = readRule(text, cwd);
      const problemWith = (message: string): Problem => file.problemAt(node, [list, index], message);
      if ("damage" in rule) read.damage.push(problemWith(rule.damage));
      else if ("target" in rule)
        read.rules.push({ list, text, ...rule, source: { file: path, line: problemWith("").line } });
      else
        read.unmatchable.push({
          list,
          text,
          problem: problemWith(`${showRule(text)} can never match: ${rule.neverMatches}`),
        });
    }
  }
  // Whatever follows from a syntax error would only mislead.
  return file.problems.length > 0 ? { ...read, damage: file.problems } : read;
}

export const readRuleFile = (path: string, cwd: string): RuleFile => interpret(path, readJsonFile(path), cwd);

/** Throws rather than touch a damaged file. Returns the file as it was. */
export function editRuleFile(
  path: string,
  cwd: string,
  { mode, add = [], remove = [] }: RuleFileChange,
): RuleFile | undefined {
  let before: RuleFile | undefined;
  editJsonFile(path, (file) => {
    const { rules, unmatchable, damage } = (before = interpret(path, file, cwd));
    if (damage.length > 0) throw new DamagedFileError(damage);
    const edits = LISTS.toReversed().map((list): JsonEdit => {
      const textsOf = (some: NonNullable<RuleFileChange["add"]>): string[] =>
        some.flatMap((rule) => (rule.list === list ? rule.text : []));
      const present = new Set(textsOf([...rules, ...unmatchable]));
      const added = [...new Set(textsOf(add))].filter((text) => !present.has(text));
      return { path: [list], items: { add: added, remove: textsOf(remove) } };
    });
    return mode ? [{ path: ["mode"], value: mode }, ...edits] : edits;
  });
  return before;
}
