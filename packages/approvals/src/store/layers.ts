// How the user's file and the project's files add up.
import { APPROVAL_MODES, type ApprovalMode } from "@pi-consort/contracts";
import type { Problem } from "@pi-consort/kit/json-file";
import { type Rule, showRule } from "../rules/rule.ts";
import { findMissingSlash, findMissingTool, findOverruled } from "../rules/unreachable.ts";
import type { RuleFile } from "./rule-file.ts";

export interface ProjectFile extends RuleFile {
  /** Its rules' paths count from here. */
  folder: string;
  isTrusted: boolean;
  /** A file above the root can only tighten the rules. */
  isInProject: boolean;
}

export interface Layers {
  user: RuleFile;
  /** The root's, whether or not it exists, and any other in or above Pi's folder. The outermost is first. */
  projects: ProjectFile[];
}

const isLooser = (mode: ApprovalMode, than: ApprovalMode): boolean =>
  APPROVAL_MODES.indexOf(mode) < APPROVAL_MODES.indexOf(than);

export const listFiles = ({ user, projects }: Layers): RuleFile[] => [user, ...projects];

export function findMode({ user, projects }: Layers): ApprovalMode {
  return projects.reduce(
    (outer, { mode, isTrusted }) => (mode && (isTrusted || !isLooser(mode, outer)) ? mode : outer),
    user.mode ?? "unrestricted",
  );
}

export function findRulesInForce({ user, projects }: Layers): Rule[] {
  const inForce = ({ rules, isTrusted }: ProjectFile): Rule[] =>
    rules.filter(({ list }) => isTrusted || list !== "allow");
  return [...user.rules, ...projects.flatMap(inForce)];
}

/** Whether trusting the project's files would change anything. */
export function awaitsTrust(layers: Layers): boolean {
  const trusted = {
    ...layers,
    projects: layers.projects.map((file) => ({ ...file, isTrusted: file.isInProject })),
  };
  return findMode(trusted) !== findMode(layers) || findRulesInForce(trusted).length > findRulesInForce(layers).length;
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
  return [
    ...listFiles(layers)
      .flatMap(({ unmatchable }) => unmatchable)
      .map(({ problem }) => problem),
    ...unreachable,
  ];
}
