// Decisions without a Pi: rules in, verdict out.
import { decide } from "../src/policy/decide.ts";
import { proposeRules } from "../src/policy/propose.ts";
import { RuleSet } from "../src/policy/rule-set.ts";
import { LISTS, readRule } from "../src/rules/rule.ts";

function policyOf(cwd, { mode = "unrestricted", ...lists }) {
  const read = (list) =>
    (lists[list] ?? []).map((text) => {
      const rule = readRule(text, cwd);
      if (!rule.target) throw new Error(`${text}: ${JSON.stringify(rule)}`);
      return { list, text, ...rule };
    });
  const rules = Object.fromEntries(LISTS.map((list) => [list, new RuleSet(read(list))]));
  return { cwd, root: cwd, mode, rules, isDamaged: false };
}

/** A string stands for a bash command. */
const callOf = (call) =>
  typeof call === "string" ? { toolName: "bash", input: { command: call } } : { toolName: call[0], input: call[1] };

export const verdictOf = (cwd, config, call) => decide(callOf(call), policyOf(cwd, config)).verdict;

export function proposalOf(cwd, config, call) {
  const policy = policyOf(cwd, config);
  const rules = proposeRules(callOf(call), decide(callOf(call), policy), policy, []);
  return rules.map(({ text }) => text).join(", ");
}
