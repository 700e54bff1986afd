// What the sandbox is to enforce of a policy, and where it will run a call.
import { emit, type EventBus, type FileDenial, SANDBOX_CALL_CHANNEL, type SandboxLimits } from "@pi-consort/contracts";
import type { Call, GatedCall } from "../actions/of-call.ts";
import type { Rule } from "../rules/rule.ts";
import type { Policy } from "./decide.ts";
import { listRoots } from "./protected-files.ts";

export function findPlace(events: EventBus, { toolCallId, toolName, input }: GatedCall): Call["place"] {
  let place: Call["place"];
  emit(events, SANDBOX_CALL_CHANNEL, { toolCallId, toolName, input, provide: (given) => void (place = given) });
  return place;
}

function listDenials({ target, text, reason }: Rule, roots: string[]): FileDenial[] {
  if (target.kind !== "file") return [];
  const { pattern } = target;
  const access = target.access === "read" ? "read" : "write";
  const rule = reason ? `${text}. Reason: ${reason}` : text;
  // No program would start if it could read no file at all.
  return (pattern?.listForbidden(roots) ?? roots.map((folder) => ({ folder, glob: "" }))).map((files, index) => {
    const except = pattern?.exceptions.flatMap((one) => one.listExcepted(files.folder));
    return { ...files, access, rule, except, isAnywhere: index === 0 && pattern?.isAnywhere === true };
  });
}

export function findLimits(policy: Policy): SandboxLimits {
  const {
    mode,
    rules: { deny },
  } = policy;
  const edits = deny.forFiles("edit");
  const roots = listRoots(policy);
  return {
    isReadOnly: mode === "read-only" || edits.some(({ target }) => target.kind === "file" && !target.pattern),
    denials: [...deny.forFiles("read"), ...edits].flatMap((rule) => listDenials(rule, roots)),
  };
}
