// The subcommands that change the mode, the rules or the trust. Those that save throw if they can't.
import { isApprovalMode } from "@pi-consort/contracts";
import { formatProblems } from "@pi-consort/kit/json-file";
import { didYouMean } from "@pi-consort/kit/commands/nearest";
import type { Report } from "@pi-consort/kit/commands/report";
import { count } from "@pi-consort/session-model/text";
import { MODE_NAMES, MODES } from "../mode.ts";
import { userFilePath } from "../paths.ts";
import { type List, readTypedRules } from "../rules/rule.ts";
import type { CommandContext } from "./context.ts";

export function describeMode({ mode }: CommandContext): string {
  return `The mode is ${mode.current}. ${MODES.find((one) => one.mode === mode.current)?.description}.`;
}

export function setMode(context: CommandContext, typed: string): Report {
  const name = typed.toLowerCase();
  if (isApprovalMode(name)) context.mode.set(name);
  else if (name)
    return { text: `The modes are ${MODE_NAMES.join(", ")}.${didYouMean(name, MODE_NAMES)}`, level: "error" };
  return { text: describeMode(context) };
}

export function addRules({ ctx, store }: CommandContext, list: List, typed: string): Report {
  const rules = readTypedRules(typed, list, ctx.cwd);
  if (typeof rules === "string") return { text: "Nothing was saved.", detail: rules, level: "error" };
  store.edit(ctx, userFilePath(), { add: rules });
  return { text: `Saved ${count(rules.length, `${list} rule`)}.`, detail: userFilePath() };
}

export function removeRule({ ctx, store }: CommandContext, text: string): Report {
  const { user, project, grants } = store.refresh(ctx);
  const grant = [...grants.values()].find(({ label }) => label === text);
  const holders = [user, project]
    .map(({ path, rules, unmatchable }) => ({
      path,
      remove: [...rules, ...unmatchable].filter((rule) => rule.text === text),
    }))
    .filter(({ remove }) => remove.length > 0);
  if (!grant && holders.length === 0)
    return { text: "There is no such rule. /approvals list shows them.", level: "error" };
  for (const { path, remove } of holders) store.edit(ctx, path, { remove });
  if (grant) store.grant(ctx, [grant], true);
  return { text: "Removed the rule.", detail: holders.map(({ path }) => path).join("\n") };
}

export function trust({ ctx, store }: CommandContext): Report {
  const { path, hash, mode, rules, damage } = store.refresh(ctx).project;
  if (damage.length > 0)
    return {
      text: "The project's file is damaged, so it was not trusted.",
      detail: formatProblems(damage),
      level: "error",
    };
  if (hash === undefined) return { text: "This project has no approvals file.", detail: path, level: "warning" };
  store.setTrust(ctx, hash);
  const allowed = rules.flatMap(({ list, text }) => (list === "allow" ? `  allow ${text}` : []));
  return {
    text: `Trusted the project's file as it is now, with ${count(allowed.length, "allow rule")}${mode ? ` and the mode ${mode}` : ""}.`,
    detail: [path, ...allowed].join("\n"),
  };
}

export function untrust({ ctx, store }: CommandContext): Report {
  if (store.refresh(ctx).isProjectTrusted) store.setTrust(ctx, undefined);
  return { text: "The project's file can now only tighten the rules." };
}
