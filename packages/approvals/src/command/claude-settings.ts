// One settings file of Claude Code: what of it can be taken over, and what can't.
import type { ApprovalMode } from "@pi-consort/contracts";
import { formatProblems, type JsonNode, propertiesOf, readJsonFile } from "@pi-consort/kit/json-file";
import { oneLine } from "@pi-consort/session-model/text";
import { type List, LISTS, readRule, type Rule, type RuleText, showRule } from "../rules/rule.ts";
import { findMissingTool } from "../rules/unreachable.ts";
import { type ClaudeSandbox, readClaudeSandbox } from "./claude-sandbox.ts";

export interface ClaudeSettings {
  mode?: ApprovalMode | undefined;
  /** The mode was auto, which has no like here. */
  isAuto?: boolean;
  forbidsAuto?: boolean;
  rules: RuleText[];
  sandbox?: ClaudeSandbox;
  /** What protected there and will not here. Each line names the file and the line. */
  losses: string[];
  /** What allowed something there, and will not here. */
  leftOut: string[];
  forbidsBypass: boolean;
  /** No other file's allow rules count. */
  allowsAlone: boolean;
}

export interface ImportTarget {
  cwd: string;
  toolNames: readonly string[];
  /** What a path rule's leading `/` stands for in this file, if not for the project. */
  anchor?: string | undefined;
  /** Whether a rule names a file that no wide permission covers. */
  namesProtectedFile: (rule: Pick<Rule, "target">) => boolean;
}

const MODES = new Map<unknown, ApprovalMode>([
  ["default", "ask"],
  ["manual", "ask"],
  ["acceptEdits", "accept-edits"],
  ["plan", "read-only"],
  ["bypassPermissions", "unrestricted"],
]);

/** The keys beside `permissions` that people rely on as guards. */
const GUARDS = new Map([
  ["enabledPlugins", "plugins are not loaded here, and neither are their hooks."],
  ["autoMode", "no classifier judges calls here."],
  ...["allowedMcpServers", "deniedMcpServers", "disabledMcpjsonServers", "allowManagedMcpServersOnly"].map(
    (key) => [key, "this doesn't limit Pi's MCP servers. Deny one with a rule such as mcp__NAME."] as const,
  ),
]);

/** Why an allow rule would allow more here than it did there. */
function findWidening(
  text: string,
  rule: Pick<Rule, "target">,
  { namesProtectedFile }: ImportTarget,
): string | undefined {
  const [, tool = "", specifier = "*"] = /^([^(]*?)\s*(?:\(([^]*)\))?$/.exec(text) ?? [];
  if (tool.includes("*") && !/^mcp__[^*]+__/.test(tool))
    return "Claude Code skips an allow rule for any tool or server.";
  if (/^[a-z]/.test(tool) && !tool.startsWith("mcp__")) return "Claude Code has no tool of this name.";
  const { target } = rule;
  if (target.kind === "file" && tool !== "Read" && tool !== "Edit")
    return "Claude Code only heeds Read and Edit for files.";
  if (target.kind === "file" && target.access === "edit" && namesProtectedFile(rule))
    return "Claude Code asks about this path, whatever is allowed.";
  const program = target.kind === "command" && specifier.includes("*") ? target.pattern.words[0] : undefined;
  if (/^find\*?$/.test(program ?? "")) return "here it would also allow -delete. A find that only reads needs no rule.";
  if (/^(watch|setsid|ionice|flock)\*?$/.test(program ?? "")) return "Claude Code asks about this program anyway.";
  return undefined;
}

function findObjection(list: List, text: string, target: ImportTarget): string | undefined {
  const rule = readRule(text, target.cwd);
  if ("damage" in rule) return rule.damage;
  if ("neverMatches" in rule) {
    const tool = readRule(text.slice(0, text.indexOf("(")), target.cwd);
    return ("target" in tool && findMissingTool(tool, target.toolNames)) || rule.neverMatches;
  }
  if (
    /^\w+\((run_in_background|dangerouslyDisableSandbox|timeout|description|replace_all|offset|limit)\s*:(?!\*\))/.test(
      text,
    )
  )
    return "a rule can't match a tool's parameter here.";
  return findMissingTool(rule, target.toolNames) ?? (list === "allow" ? findWidening(text, rule, target) : undefined);
}

function translate(list: List, text: string, anchor = ""): string {
  const anchored = text.replace(/^(?!Bash)(\w+\()\/(?!\/)/, (_all, start: string) => `${start}${anchor}/`);
  // There `./name` is the same as `name`, which holds at any depth.
  return list === "allow" ? anchored : anchored.replace(/^(?!Bash)(\w+\()\.\/(?=[^/]+(\/\*\*|\/)?\)$)/, "$1");
}

const isSet = ({ value, children }: JsonNode): boolean => (children ? children.length > 0 : Boolean(value));

/** Undefined if there is no such file. No line shows a hook's command or a setting's value, which may be secret. */
export function readClaudeSettings(path: string, target: ImportTarget): ClaudeSettings | undefined {
  const file = readJsonFile(path);
  const settings: ClaudeSettings = { rules: [], losses: [], leftOut: [], forbidsBypass: false, allowsAlone: false };
  if (file.problems.length > 0)
    return { ...settings, losses: [`${formatProblems(file.problems)} Nothing of this file is imported.`] };
  if (!file.source) return undefined;
  const note = (lines: string[], node: JsonNode, what: string, why: string): void =>
    void lines.push(
      `${path}:${file.problemAt(node, [], "").line}: ${oneLine(showRule(what))}: ${why.replace(/ Did you mean.*/, "")}`,
    );
  const { losses, leftOut } = settings;

  function readList(list: List, nodes: JsonNode[]): void {
    for (const node of nodes) {
      const text = node.type === "string" ? String(node.value).trim() : "";
      const objection = findObjection(list, text, target);
      if (objection) note(list === "allow" ? leftOut : losses, node, `${list} ${text}`, objection);
      else settings.rules.push({ list, text: translate(list, text, target.anchor) });
    }
  }

  function readPermissions(permissions: JsonNode): void {
    for (const { key, keyNode, value } of propertiesOf(permissions).filter(({ value }) => isSet(value))) {
      const list = LISTS.find((name) => name === key);
      if (list && value.type === "array") readList(list, value.children ?? []);
      else if (list) note(list === "allow" ? leftOut : losses, keyNode, key, "expected a list in [ ].");
      else if (key === "defaultMode") {
        settings.mode = MODES.get(value.value) ?? "ask";
        settings.isAuto = value.value === "auto";
        if (value.value === "dontAsk")
          note(losses, keyNode, "dontAsk", "the mode is ask here, so you are asked about what it refused.");
        else if (!MODES.has(value.value)) note(leftOut, keyNode, `${key} ${String(value.value)}`, "it becomes ask.");
      } else if (key === "additionalDirectories") note(leftOut, keyNode, key, "edits outside the project ask here.");
      else if (key === "disableBypassPermissionsMode") {
        settings.forbidsBypass = true;
        note(losses, keyNode, key, "the mode unrestricted can still be chosen here.");
      } else if (key === "disableAutoMode") settings.forbidsAuto = true;
      else note(losses, keyNode, key, "there is no such setting here.");
    }
  }

  for (const { key, keyNode, value } of propertiesOf(file.root).filter(({ value }) => isSet(value))) {
    const guard = GUARDS.get(key);
    if (key === "permissions" && value.type === "object") readPermissions(value);
    else if (key === "permissions") note(losses, keyNode, key, "expected an object in { }.");
    else if (key === "allowManagedPermissionRulesOnly") {
      settings.allowsAlone = true;
      note(losses, keyNode, key, "allow rules can still be added here.");
    } else if (key === "hooks")
      for (const hook of propertiesOf(value).filter((one) => isSet(one.value)))
        note(losses, hook.keyNode, `hooks ${hook.key}`, "hooks don't run here.");
    else if (guard) note(losses, keyNode, key, guard);
  }
  settings.sandbox = readClaudeSandbox(file.root, (node, what, why, isLoss) =>
    note(isLoss ? losses : leftOut, node, what, why),
  );
  return settings;
}
