import type { SlashCommandInfo } from "@earendil-works/pi-coding-agent";
import type { MenuItem, MenuSection } from "@pi-consort/contracts";
import type { PickerItem } from "@pi-consort/kit/picker";
import { sourceName } from "@pi-consort/kit/source-name";
import type { MenuConfig } from "./config.ts";
import type { Action } from "./schema.ts";

/** A row of the menu, with what choosing it does. */
export interface Entry extends PickerItem {
  action?: Action;
  run?: MenuItem["run"];
}

function configEntry({ id, label, description, hotkey, action, fromProject }: MenuConfig["items"][number]): Entry {
  return {
    key: `config\n${id}`,
    label,
    description,
    hotkey: hotkey || undefined,
    action,
    group: fromProject ? "Project items" : "Your items",
  };
}

function contributedEntries({ title, items }: MenuSection, section: number): Entry[] {
  return items.map(({ id, label, description, hint, checked, searchOnly, command, run }) => ({
    key: `${section}\n${id}`,
    group: title,
    label,
    description,
    hint,
    checked,
    searchOnly,
    run,
    action: command === undefined ? undefined : { type: "command", command },
  }));
}

function commandEntry({ name, description, source, sourceInfo }: SlashCommandInfo): Entry {
  const kind = { extension: "Commands", prompt: "Prompts", skill: "Skills" }[source];
  const isPackaged = source === "extension" || sourceInfo.origin === "package";
  const origin = isPackaged
    ? sourceName(source === "extension" ? sourceInfo : { ...sourceInfo, path: sourceInfo.baseDir ?? "" })
    : sourceInfo.scope;
  return {
    key: `command\n${source}\n${name}`,
    label: `/${name}`,
    description,
    group: origin === "temporary" ? kind : `${kind} · ${origin}`,
    action: { type: "command", command: name },
  };
}

/** The user's items, then other extensions', then the session's commands that no extension has already listed. */
export function buildEntries(
  items: MenuConfig["items"],
  sections: readonly MenuSection[],
  commands: readonly SlashCommandInfo[],
): Entry[] {
  const listed = new Set(
    sections.flatMap((section) => section.items.map(({ command }) => command?.replace(/^\//, ""))),
  );
  const rest = [
    ...sections.flatMap(contributedEntries),
    ...commands.filter(({ name }) => !listed.has(name)).map(commandEntry),
  ];
  return [...items.map(configEntry), ...[...Map.groupBy(rest, ({ group }) => group).values()].flat()];
}
