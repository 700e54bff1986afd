// `/approvals` by itself: the modes and the rules as a list, in which each can be changed.
import type { ApprovalMode } from "@pi-consort/contracts";
import { pick, type PickerItem } from "@pi-consort/kit/picker";
import { type Report, tell } from "@pi-consort/kit/commands/report";
import { messageOf, oneLine } from "@pi-consort/session-model/text";
import { MODES } from "../mode.ts";
import { userFilePath } from "../paths.ts";
import { LISTS, readTypedRules, type Rule } from "../rules/rule.ts";
import { awaitsTrust } from "../store/layers.ts";
import type { RuleFile } from "../store/rule-file.ts";
import { addRules, trust } from "./changes.ts";
import type { CommandContext } from "./context.ts";
import { importFromClaudeCode } from "./import.ts";
import { describeProblems } from "./views.ts";

interface Item extends PickerItem {
  run: (() => void | Promise<void>) | (() => Report | Promise<Report | undefined>);
}

async function changeRule(
  { ctx, store }: CommandContext,
  path: string,
  rule: Pick<Rule, "list" | "text">,
): Promise<void> {
  const moves = new Map(LISTS.filter((list) => list !== rule.list).map((list) => [`Move to ${list}`, list]));
  const choice = await ctx.ui.select(oneLine(`${rule.list} ${rule.text} in ${path}`), [
    "Edit",
    ...moves.keys(),
    "Remove",
  ]);
  const list = moves.get(choice ?? "");
  if (list) return store.edit(ctx, path, { remove: [rule], add: [{ ...rule, list }] });
  if (choice === "Remove") return store.edit(ctx, path, { remove: [rule] });
  const typed = choice === "Edit" ? (await ctx.ui.editor("Rule", rule.text))?.trim() : undefined;
  if (!typed || typed === rule.text) return;
  const add = readTypedRules(typed, rule.list, ctx.cwd);
  if (typeof add === "string") throw new Error(add);
  store.edit(ctx, path, { remove: add.some(({ text }) => text === rule.text) ? [] : [rule], add });
}

async function addRule(context: CommandContext): Promise<Report | undefined> {
  const chosen = await context.ctx.ui.select("Add a rule to which list?", LISTS.toReversed());
  const list = LISTS.find((name) => name === chosen);
  const typed = list && (await context.ctx.ui.input(`New ${list} rule, such as Bash(npm run *) or Read(.env)`));
  return list && typed ? addRules(context, list, typed) : undefined;
}

function listFileItems(context: CommandContext, file: RuleFile, owner: string, isTrusted: boolean): Item[] {
  const all = [...file.rules, ...file.unmatchable];
  return LISTS.flatMap((list) => all.filter((rule) => rule.list === list)).map((rule, index) => ({
    key: `${owner} ${index}`,
    group: file.path,
    label: rule.text,
    hint: rule.list,
    description:
      "problem" in rule ? "can never match" : rule.list === "allow" && !isTrusted ? `${owner}, not trusted` : owner,
    run: () => changeRule(context, file.path, rule),
  }));
}

/** `firstMode` is under the cursor at the start, so that a stray Enter changes nothing. */
function listItems(context: CommandContext, firstMode: ApprovalMode): Item[] {
  const { ctx, store, mode: session } = context;
  const snapshot = store.refresh(ctx);
  const modes = MODES.toSorted((a, b) => Number(b.mode === firstMode) - Number(a.mode === firstMode)).map(
    ({ mode, description }): Item => ({
      key: mode,
      group: "Mode of this session",
      label: mode,
      description,
      checked: mode === session.current,
      run: () => session.set(mode),
    }),
  );
  const action = (label: string, run: Item["run"]): Item => ({ key: label, group: "Change", label, run });
  const saveMode = (): Report => {
    store.edit(ctx, userFilePath(), { mode: session.current });
    return { text: `New sessions start in the mode ${session.current}.` };
  };
  const grants = [...snapshot.grants.values()].map((grant): Item => ({
    key: grant.key,
    group: "For this session",
    label: grant.label,
    hint: "allow",
    description: "choose it to take it back",
    run: () => store.grant(ctx, [grant], true),
  }));
  return [
    ...modes,
    action("Add a rule", () => addRule(context)),
    action("Start new sessions in this mode", saveMode),
    action("Import from Claude Code", () => importFromClaudeCode(context)),
    ...(awaitsTrust(snapshot) ? [action("Trust the project's file", () => trust(context))] : []),
    ...listFileItems(context, snapshot.user, "your file", true),
    ...snapshot.projects.flatMap((file) => listFileItems(context, file, "the project's file", file.isTrusted)),
    ...grants,
  ];
}

/** Comes back after each change, until the user closes it. */
export async function openPicker(context: CommandContext): Promise<undefined> {
  const { ctx } = context;
  const problems = describeProblems(context);
  if (problems) tell(ctx, problems, "warning");
  const open = (firstMode = context.mode.current): Promise<Item | undefined> =>
    pick(ctx, { title: "Approvals", load: () => listItems(context, firstMode), toggle: (item) => void item.run() });
  for (let item; (item = await open());) {
    try {
      const reply = await item.run();
      if (reply) tell(ctx, [reply.text, reply.detail].filter(Boolean).join("\n"), reply.level);
    } catch (error) {
      tell(ctx, messageOf(error), "error");
    }
  }
}
