// The subcommands that change the mode, the rules or the trust. Those that save throw if they can't.
import { isApprovalMode } from "@pi-consort/contracts";
import { formatProblems } from "@pi-consort/kit/json-file";
import { didYouMean } from "@pi-consort/kit/commands/nearest";
import type { Report } from "@pi-consort/kit/commands/report";
import { count } from "@pi-consort/session-model/text";
import { MODE_NAMES, MODES } from "../mode.ts";
import { userFilePath } from "../paths.ts";
import { type List, readTypedRules } from "../rules/rule.ts";
import type { RuleFile } from "../store/rule-file.ts";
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
  const { user, projects, grants } = store.refresh(ctx);
  const grant = [...grants.values()].find(({ label }) => label === text);
  const holders = [user, ...projects]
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
  const projects = store.refresh(ctx).projects.filter(({ isInProject }) => isInProject);
  const damage = projects.flatMap((file) => file.damage);
  if (damage.length > 0)
    return {
      text: "The project's file is damaged, so it was not trusted.",
      detail: formatProblems(damage),
      level: "error",
    };
  const files = projects.filter(({ hash }) => hash !== undefined);
  if (files.length === 0)
    return { text: "This project has no approvals file.", detail: projects[0]?.path, level: "warning" };
  store.setTrust(ctx, files, true);
  const listAllowed = ({ rules }: RuleFile): string[] =>
    rules.flatMap(({ list, text }) => (list === "allow" ? `  allow ${text}` : []));
  const allowed = files.flatMap(listAllowed);
  const mode = files.findLast((file) => file.mode)?.mode;
  return {
    text: `Trusted the project's file as it is now, with ${count(allowed.length, "allow rule")}${mode ? ` and the mode ${mode}` : ""}.`,
    detail: files.flatMap((file) => [file.path, ...listAllowed(file)]).join("\n"),
  };
}

export function untrust({ ctx, store }: CommandContext): Report {
  const trusted = store.refresh(ctx).projects.filter(({ isTrusted }) => isTrusted);
  store.setTrust(ctx, trusted, false);
  return { text: "The project's file can now only tighten the rules." };
}
