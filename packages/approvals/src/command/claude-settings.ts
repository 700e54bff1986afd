// Reads the permissions in one of Claude Code's settings files.
import type { ApprovalMode } from "@pi-consort/contracts";
import { formatProblems, type JsonNode, propertiesOf, readJsonFile } from "@pi-consort/kit/json-file";
import { oneLine } from "@pi-consort/session-model/text";
import { LISTS, readRule, type Rule, showRule } from "../rules/rule.ts";
import { findMissingTool } from "../rules/unreachable.ts";

export interface ClaudeSettings {
  mode?: ApprovalMode | undefined;
  rules: Pick<Rule, "list" | "text">[];
  /** Each with its file, line and reason. */
  leftOut: string[];
  /** How many of those are deny or ask rules. */
  lostProtections: number;
}

export interface ImportTarget {
  cwd: string;
  toolNames: readonly string[];
  /** What a path rule's leading `/` stands for in this file, if not for the project. */
  anchor?: string | undefined;
}

const MODES = new Map<unknown, ApprovalMode>([
  ["default", "ask"],
  ["manual", "ask"],
  ["acceptEdits", "accept-edits"],
  ["plan", "read-only"],
  ["bypassPermissions", "unrestricted"],
]);

function findObjection(text: unknown, { cwd, toolNames }: ImportTarget): string | undefined {
  if (typeof text !== "string") return "it is no text.";
  const rule = readRule(text, cwd);
  if ("target" in rule) return findMissingTool(rule, toolNames);
  if ("damage" in rule) return rule.damage;
  const tool = readRule(text.slice(0, text.indexOf("(")), cwd);
  return ("target" in tool && findMissingTool(tool, toolNames)) || rule.neverMatches;
}

/** Undefined if there is no such file. */
export function readClaudeSettings(path: string, target: ImportTarget): ClaudeSettings | undefined {
  const file = readJsonFile(path);
  if (file.problems.length > 0)
    return {
      rules: [],
      lostProtections: 0,
      leftOut: [`${formatProblems(file.problems)} The whole file was left out.`],
    };
  if (!file.source) return undefined;
  const settings: ClaudeSettings = { rules: [], lostProtections: 0, leftOut: [] };
  const leaveOut = (node: JsonNode, what: string, why: string): void =>
    void settings.leftOut.push(
      `${path}:${file.problemAt(node, [], "").line}: ${oneLine(showRule(what))}: ${why.replace(/ Did you mean.*/, "")}`,
    );

  const permissions = propertiesOf(file.root).findLast(({ key }) => key === "permissions")?.value;
  for (const { key, keyNode, value } of propertiesOf(permissions)) {
    const list = LISTS.find((name) => name === key);
    if (key === "defaultMode" && MODES.has(value.value)) settings.mode = MODES.get(value.value);
    else if (key === "defaultMode") leaveOut(keyNode, `${key} ${String(value.value)}`, "there is no such mode here.");
    else if (!list || value.type !== "array") leaveOut(keyNode, key, "there is no such setting here.");
    else
      for (const node of value.children ?? []) {
        const text = String(node.value);
        const objection = findObjection(node.value, target);
        const anchored = text.replace(
          /^(?!Bash)(\w+\()\/(?!\/)/,
          (_all, start: string) => `${start}${target.anchor ?? ""}/`,
        );
        if (objection) leaveOut(node, `${list} ${text}`, objection);
        else settings.rules.push({ list, text: anchored });
        if (objection && list !== "allow") settings.lostProtections++;
      }
  }
  return settings;
}
