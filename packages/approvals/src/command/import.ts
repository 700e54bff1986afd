// Takes over Claude Code's rules: the user's into the user's file, and the project's into the project's.
import { homedir } from "node:os";
import { join } from "node:path";
import type { Report } from "@pi-consort/kit/commands/report";
import { count, grouped, oneLine } from "@pi-consort/session-model/text";
import { relativeInside } from "@pi-consort/kit/files/inside-folder";
import type { ApprovalMode } from "@pi-consort/contracts";
import { formatProblems, type JsonNode, propertiesOf, readJsonFile } from "@pi-consort/kit/json-file";
import { projectFilePath, userFilePath } from "../paths.ts";
import { TRUST_NOTICE } from "../store/index.ts";
import { awaitsTrust } from "../store/layers.ts";
import { readRuleFile, type RuleFile } from "../store/rule-file.ts";
import type { CommandContext } from "./context.ts";
import { toRulePath } from "../rules/windows-paths.ts";
import { LISTS, readRule, type Rule, showRule } from "../rules/rule.ts";
import { findMissingTool } from "../rules/unreachable.ts";

interface ClaudeSettings {
  mode?: ApprovalMode | undefined;
  rules: Pick<Rule, "list" | "text">[];
  /** Each with its file, line and reason. */
  leftOut: string[];
  /** How many of those are deny or ask rules. */
  lostProtections: number;
}

interface ImportTarget {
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
function readClaudeSettings(path: string, target: ImportTarget): ClaudeSettings | undefined {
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

interface Source {
  path: string;
  /** The project's folder that it belongs to. The user's file has none. */
  folder?: string;
  anchor?: string;
}

function listSources(projectFolders: string[]): Source[] {
  const userFolder = process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
  const fromHome = relativeInside(homedir(), userFolder);
  // In the user's settings, Claude Code counts `/path` from the folder of that file.
  const user: Source = {
    path: join(userFolder, "settings.json"),
    anchor: fromHome ? `~/${fromHome}` : toRulePath(userFolder),
  };
  // The local file comes first, because its mode beats the shared file's.
  const project = projectFolders.flatMap((folder) =>
    ["settings.local.json", "settings.json"].map((name): Source => ({
      path: join(folder, ".claude", name),
      folder,
    })),
  );
  return [user, ...project.filter(({ path }) => path !== user.path)];
}

export function importFromClaudeCode({ pi, ctx, store, mode }: CommandContext): Report {
  const toolNames = pi.getAllTools().map(({ name }) => name);
  const sources = listSources([...new Set([store.refresh(ctx).root, ctx.cwd])]);
  const [done, leftOut]: [string[], string[]] = [[], []];
  let [added, lostProtections] = [0, 0];
  for (const { path, folder, anchor } of sources) {
    const settings = readClaudeSettings(path, { cwd: folder ?? ctx.cwd, toolNames, anchor });
    if (!settings) continue;
    const read = (): RuleFile => readRuleFile(folder ? projectFilePath(folder) : userFilePath(), folder ?? ctx.cwd);
    const before = read();
    const newMode = before.mode ? undefined : settings.mode;
    // A project's settings come with the repository, so what they allow needs the user's trust anew.
    if (settings.rules.length > 0 || newMode)
      store.edit(ctx, before.path, { add: settings.rules, mode: newMode }, false);
    const gained = read().rules.length - before.rules.length;
    added += gained;
    lostProtections += settings.lostProtections;
    done.push(`${path} → ${before.path}: ${count(gained, "new rule")}${newMode ? `, and the mode ${newMode}` : ""}`);
    for (const line of settings.leftOut) leftOut.push(`  ${line}`);
    if (before.mode && settings.mode && settings.mode !== before.mode)
      leftOut.push(`  ${path}: defaultMode: the mode stays ${before.mode}.`);
  }
  if (done.length === 0)
    return {
      text: "Found no settings of Claude Code.",
      detail: sources.map(({ path }) => path).join("\n"),
      level: "warning",
    };
  const text = [
    `Imported ${count(added, "rule")}, and left out ${grouped(leftOut.length)}.`,
    lostProtections > 0 &&
      `Among those: ${count(lostProtections, "deny or ask rule")}, which will not protect you here.`,
    awaitsTrust(store.refresh(ctx)) && TRUST_NOTICE,
    mode.current === "unrestricted" &&
      "The mode is unrestricted, so what no rule matches runs. /approvals mode ask changes that.",
  ];
  return {
    text: text.filter(Boolean).join("\n"),
    detail: [...done, ...(leftOut.length > 0 ? ["Left out:", ...leftOut] : [])].join("\n"),
  };
}
