// Deny comes first, then ask, then allow, then the mode.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ApprovalMode } from "@pi-consort/contracts";
import { touchesNothing } from "@pi-consort/kit/pi-workarounds/harmless-tools";
import type { Action, CommandAction } from "../actions/action.ts";
import { findCommandCall } from "../actions/command-call.ts";
import { nameResourceCall } from "../actions/mcp.ts";
import { type Call, findActions } from "../actions/of-call.ts";
import type { FilePath } from "../rules/path-pattern.ts";
import { type List, LISTS, type Rule } from "../rules/rule.ts";
import { findAllowingRule, findForbiddingRule, type Hit } from "./match.ts";
import { findProtection, isAnythingSet, isInProject, listRoots } from "./protected-files.ts";
import { findUncommitted } from "./restorable.ts";
import type { RuleSet } from "./rule-set.ts";

export interface Policy {
  cwd: string;
  /** The project's, which is `cwd` or a folder above it. */
  root: string;
  /** The editor's other folders, which count as the project too. */
  otherRoots?: string[] | undefined;
  mode: ApprovalMode;
  rules: Record<List, RuleSet>;
  /** Some rules may be missing, so nothing runs unasked. */
  isDamaged: boolean;
}

export interface Finding {
  action: Action;
  verdict: List;
  cause:
    | "rule"
    | "possible-rule"
    | "mode"
    | "reading"
    | "approvals"
    | "protected"
    | "outside"
    | "lost"
    | "damage"
    | "subagent"
    | "sandbox"
    | "enforced"
    | "leaving";
  rule?: Rule | undefined;
  file?: FilePath | undefined;
  /** The files that would be gone for good. */
  lost?: string[];
}

export interface Decision {
  /** The strictest of the findings. */
  verdict: List;
  findings: Finding[];
}

type Verdict = Omit<Finding, "action">;

/** A name in a path, as in `$folder/.env`, or one that `find` looks for. */
const SOUGHT_NAME = /(?<=\/["']?|-i?name ["']?)[^\s/;|&()<>"'`]+/g;

function judgeLoss(files: readonly string[], { undoable }: Call, policy: Policy): Verdict {
  const lost = listRoots(policy).reduce(
    findUncommitted,
    files.filter((file) => !undoable?.has(file)),
  );
  return lost.length > 0 ? { verdict: "ask", cause: "lost", lost } : { verdict: "allow", cause: "mode" };
}

/** Its walls hold a command that is inside, and it asks its own question about one that is to run outside. */
const leaveToSandbox = ({ place }: Call): Verdict => ({
  verdict: "allow",
  cause: place === "inside" ? "sandbox" : "leaving",
});

/** In `accept-edits`, a command such as `mv` is an edit of each file that it reaches. */
function judgeFileCommand(action: CommandAction, call: Call, policy: Policy): Verdict {
  const { rules } = policy;
  const edits = action.findEdits?.();
  if (!edits) return call.place ? leaveToSandbox(call) : { verdict: "ask", cause: "mode" };
  for (const [access, files] of [["edit", edits.changed] as const, ["read", edits.read] as const]) {
    const reached: Action = { ...action, kind: "file", access, files, isCertain: false };
    const denial = findForbiddingRule(rules.deny, reached);
    const hit = denial && !isEnforced(denial, call, policy) ? denial : findForbiddingRule(rules.ask, reached);
    if (hit) return { verdict: "ask", cause: "possible-rule", rule: hit.rule, file: hit.file };
    const protection = call.place === "inside" ? undefined : findProtection(reached, policy);
    if (protection) return { verdict: "ask", ...protection };
  }
  if (call.place) return leaveToSandbox(call);
  const outside = edits.changed.filter((file) => !isInProject(file, policy));
  const isAllowed =
    outside.length === 0 ||
    findAllowingRule(rules.allow, { ...action, kind: "file", access: "edit", files: outside, isCertain: true });
  if (!isAllowed || edits.read.some((file) => !isInProject(file, policy))) return { verdict: "ask", cause: "outside" };
  return judgeLoss(edits.lost, call, policy);
}

function judgeByMode(action: Action, call: Call, policy: Policy): Verdict {
  const { mode, cwd } = policy;
  if (mode === "unrestricted") return { verdict: "allow", cause: "mode" };
  const acceptsEdits = mode === "accept-edits" && findCommandCall(call, cwd)?.isLocal !== false;
  if (acceptsEdits && action.kind === "command") return judgeFileCommand(action, call, policy);
  if (acceptsEdits && call.place) return leaveToSandbox(call);
  const { files, otherFiles = [], lost = [] } = action.kind === "file" ? action : {};
  // The project's own folder may have another spelling, which is outside it and holds nothing.
  const atRisk = files?.concat(otherFiles.filter(({ real }) => existsSync(real)));
  if (atRisk?.some((file) => !isInProject(file, policy))) return { verdict: "ask", cause: "outside" };
  return files && acceptsEdits ? judgeLoss(lost, call, policy) : { verdict: "ask", cause: "mode" };
}

function judge(action: Action, call: Call, toolRules: Partial<Record<List, Rule>>, policy: Policy): Finding {
  const findHit = (list: List): Hit | undefined => {
    const rule = toolRules[list];
    return rule ? { rule, isCertain: true } : findForbiddingRule(policy.rules[list], action);
  };
  const denial = findHit("deny");
  if (denial?.isCertain) return { action, verdict: "deny", cause: "rule", rule: denial.rule, file: denial.file };
  if (policy.mode === "read-only" && action.needsPermission) return { action, verdict: "deny", cause: "mode" };
  const enforced = denial && isEnforced(denial, call, policy) ? denial : undefined;
  const hit = denial && !enforced ? denial : findHit("ask");
  if (hit)
    return { action, verdict: "ask", cause: hit.isCertain ? "rule" : "possible-rule", rule: hit.rule, file: hit.file };
  if (policy.isDamaged && !touchesNothing(call.toolName)) return { action, verdict: "ask", cause: "damage" };
  // `unrestricted` must not ask more than `accept-edits` does.
  const isWalledIn = call.place === "inside" && policy.mode !== "ask";
  const protection = action.kind === "file" && !isWalledIn ? findProtection(action, policy) : undefined;
  if (protection) return { action, verdict: "ask", ...protection };
  if (!action.needsPermission)
    return { action, verdict: "allow", cause: enforced ? "enforced" : "reading", rule: enforced?.rule };
  const rule = toolRules.allow ?? findAllowingRule(policy.rules.allow, action);
  return rule ? { action, verdict: "allow", cause: "rule", rule } : { action, ...judgeByMode(action, call, policy) };
}

export function decide(call: Call, policy: Policy): Decision {
  const { cwd, rules } = policy;
  const accesses = (["read", "edit"] as const).filter(
    (access) => rules.deny.forFiles(access).length + rules.ask.forFiles(access).length > 0,
  );
  const isCommand = findCommandCall(call, cwd) !== undefined;
  const name = nameResourceCall(call) ?? call.toolName;
  const findToolRule = (list: List): Rule | undefined =>
    rules[list].findForTool(name, call.otherName ?? call.toolName) ??
    (isCommand ? rules[list].findForTool("bash") : undefined);
  const toolRules = Object.fromEntries(LISTS.map((list) => [list, findToolRule(list)]));
  // Whatever is set, the files that set it are watched.
  const watched = new Set(isAnythingSet(policy) ? ([...accesses, "edit"] as const) : []);
  const actions = findActions(call, { cwd, watched, hasEditRules: accesses.includes("edit") });
  const findings = actions.map((action) => judge(action, call, toolRules, policy));
  return { verdict: LISTS.find((list) => findings.some(({ verdict }) => verdict === list)) ?? "allow", findings };
}

/** Whether the sandbox stops what a deny rule might forbid here, so that nobody need be asked. */
function isEnforced({ rule: { target }, file, isCertain }: Hit, call: Call, policy: Policy): boolean {
  if (call.place !== "inside" || isCertain || target.kind !== "file" || !target.pattern) return false;
  const { pattern } = target;
  if (!pattern.isAnywhere) return true;
  if (file) return isInProject(file, policy);
  // The sandbox searches only so far for such a name, and a command that is out for it may go further.
  const sought = findCommandCall(call, policy.cwd)?.command.match(SOUGHT_NAME) ?? [];
  const paths = sought.map((name) => join(policy.root, name));
  return !paths.some((path) => pattern.coversAnyName({ given: path, real: path }));
}
