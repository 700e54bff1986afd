import type { ExtensionAPI, SlashCommandInfo } from "@earendil-works/pi-coding-agent";
import { emit, isMenuItem, MENU_ITEMS_CHANNEL, type MenuItem, type MenuSection } from "@pi-consort/contracts";
import { listedItems, type PickerItem } from "@pi-consort/kit/picker";
import { PI_COMMAND_DESCRIPTIONS } from "@pi-consort/kit/pi-workarounds/built-in-commands";
import { sourceName } from "@pi-consort/kit/extension/source-name";
import { isRecord } from "@pi-consort/session-model/record";
import { count, messageOf, oneLine } from "@pi-consort/session-model/text";
import type { MenuConfig } from "./config.ts";
import type { Action } from "./schema.ts";

/** A row of the menu, with what choosing it does. */
export interface Entry extends PickerItem {
  action?: Action;
  run?: MenuItem["run"];
  /** One of Pi's own commands. It is no `command` action, which would run a prompt of the same name instead. */
  editorLine?: string;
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

export function piCommandEntries(): Entry[] {
  return Object.entries(PI_COMMAND_DESCRIPTIONS).map(([name, description]) => ({
    key: `pi\n${name}`,
    label: `/${name}`,
    description,
    group: "Pi's commands",
    editorLine: `/${name}`,
    terminalOnly: true,
  }));
}

/** The user's items, then other extensions', then the session's commands. */
export function buildEntries(
  items: MenuConfig["items"],
  sections: readonly MenuSection[],
  commands: readonly SlashCommandInfo[],
): Entry[] {
  const offered = new Set(
    sections.flatMap((section) => listedItems(section.items).map(({ command }) => command?.replace(/^\//, ""))),
  );
  const rest = [
    ...sections.flatMap(contributedEntries),
    // An extension may list its command under other words, and a search must still find it by name.
    ...commands.map((command) => ({ ...commandEntry(command), searchOnly: offered.has(command.name) })),
  ];
  return [...items.map(configEntry), ...[...Map.groupBy(rest, ({ group }) => group).values()].flat()];
}

/** Long enough for a contributor's first, uncached load. */
const TIMEOUT_MS = 3000;

function checked(section: unknown, warn: (problem: string) => void): MenuSection {
  if (!isRecord(section) || typeof section.title !== "string" || !Array.isArray(section.items)) {
    throw new Error("expected { title, items }.");
  }
  const items = section.items.filter(isMenuItem);
  const invalid = section.items.length - items.length;
  if (invalid > 0) warn(`Left out ${count(invalid, "invalid item")} of "${oneLine(section.title)}".`);
  return { title: section.title, items };
}

/** Asks the other extensions for their items. One that fails or stalls costs only its own. */
export async function collectContributions(
  pi: ExtensionAPI,
  ctx: unknown,
  warn: (problem: string) => void,
): Promise<MenuSection[]> {
  const offers: unknown[] = [];
  emit(pi.events, MENU_ITEMS_CHANNEL, { ctx, add: (offer) => void offers.push(offer) });

  const late = Promise.withResolvers<never>();
  const timer = setTimeout(() => late.reject(new Error(`no answer in ${TIMEOUT_MS / 1000} s.`)), TIMEOUT_MS).unref();
  const results = await Promise.allSettled(
    offers.map(async (offer) => checked(await Promise.race([offer, late.promise]), warn)),
  );
  clearTimeout(timer);
  return results.flatMap((result) => {
    if (result.status === "fulfilled") return [result.value];
    warn(`An extension's items are missing: ${messageOf(result.reason)}`);
    return [];
  });
}
