// How the user's file and the project's add up.
import { APPROVAL_MODES, type ApprovalMode } from "@pi-consort/contracts";
import type { Problem } from "@pi-consort/kit/json-file";
import { type Rule, showRule } from "../rules/rule.ts";
import { findMissingSlash, findMissingTool, findOverruled } from "../rules/unreachable.ts";
import type { RuleFile } from "./rule-file.ts";

export interface Layers {
  user: RuleFile;
  project: RuleFile;
  isProjectTrusted: boolean;
}

const isLooser = (mode: ApprovalMode, than: ApprovalMode): boolean =>
  APPROVAL_MODES.indexOf(mode) < APPROVAL_MODES.indexOf(than);

export function findMode({ user, project, isProjectTrusted }: Layers): ApprovalMode {
  const own = user.mode ?? "unrestricted";
  return project.mode && (isProjectTrusted || !isLooser(project.mode, own)) ? project.mode : own;
}

export function findRulesInForce({ user, project, isProjectTrusted }: Layers): Rule[] {
  return [...user.rules, ...project.rules.filter(({ list }) => isProjectTrusted || list !== "allow")];
}

/** Whether trusting the project's file would change anything. */
export function awaitsTrust(layers: Layers): boolean {
  const { project, isProjectTrusted } = layers;
  const loosens =
    project.rules.some(({ list }) => list === "allow") || (project.mode ?? findMode(layers)) !== findMode(layers);
  return !isProjectTrusted && loosens;
}

/** While a file is damaged, what it last forbade still holds. */
export function keepLastProtections(file: RuleFile, last: RuleFile | undefined): RuleFile {
  if (file.damage.length === 0 || !last) return file;
  const present = new Set(file.rules.map(({ list, text }) => list + text));
  const lost = last.rules.filter(({ list, text }) => list !== "allow" && !present.has(list + text));
  return { ...file, mode: file.mode ?? last.mode, rules: [...file.rules, ...lost] };
}

/** The rules that can never match, each with its line. */
export function findUnmatchableRules(layers: Layers, toolNames: readonly string[] | undefined): Problem[] {
  const rules = findRulesInForce(layers);
  const overruled = findOverruled(rules);
  const unreachable = rules.flatMap((rule) => {
    const reason = overruled.get(rule) ?? findMissingSlash(rule) ?? (toolNames && findMissingTool(rule, toolNames));
    return reason && rule.source
      ? { ...rule.source, message: `${showRule(rule.text)} can never match: ${reason}` }
      : [];
  });
  return [...[...layers.user.unmatchable, ...layers.project.unmatchable].map(({ problem }) => problem), ...unreachable];
}
