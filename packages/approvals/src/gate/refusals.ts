// What the model is told when a call does not run: why, and what to do next.
import type { Decision, Policy } from "../policy/decide.ts";
import { explainVerdict } from "../policy/explain.ts";

export const MAKE_A_PLAN =
  "The user has put this session in read-only mode. Read and search as you need, change nothing, and then give the user a plan.";
export const USER_DENIED = "The user denied this call, and it did not run. Don't try the same in another way.";
export const USER_CANCELLED = "The user cancelled the question, so this call was denied and did not run.";

export function refuse(decision: Decision, policy: Policy): string {
  const denying = decision.findings.filter(({ verdict }) => verdict === "deny");
  const advice = denying.some(({ cause }) => cause === "mode")
    ? MAKE_A_PLAN
    : denying.every(({ action }) => action.kind === "file" && action.isSearch)
      ? "Search a narrower folder, or leave such files out with an option like --exclude or -g '!NAME'."
      : "Don't try the same in another way. Go on without it, or tell the user what you need.";
  return `Denied by the user's approval rules, so nothing of this call ran.\n${explainVerdict(decision, policy)}\n${advice}`;
}

export function refuseUnasked(decision: Decision, policy: Policy): string {
  return (
    `Denied: this call needs the user's approval, and nobody can be asked here.\n${explainVerdict(decision, policy)}\n` +
    "Go on with what needs no approval, and say in your answer what is left. The user can allow it with /approvals."
  );
}

export function refuseRewritten(decision: Decision, policy: Policy): string {
  return (
    `Denied: another extension changed this call after it had been approved.\n${explainVerdict(decision, policy)}\n` +
    "Tell the user. Listing approvals last among Pi's packages lets it judge the changed call."
  );
}
