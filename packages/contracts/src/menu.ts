import { isOptional, isRecord, isText } from "./shape.ts";

/** The menu asks for items, each time it opens and after each toggle. */
export const MENU_ITEMS_CHANNEL = "pi-consort:menu-items";

/** An item has a `command` or a `run`. */
export interface MenuItem {
  /** Unique within its section. */
  id: string;
  label: string;
  description?: string;
  /** A few characters for the right edge, such as a cost. */
  hint?: string;
  /** A slash command with its arguments. One that ends in a space goes to the editor. */
  command?: string;
  /** Gets Pi's command context. The message of what it throws is shown to the user. */
  run?: (ctx: unknown) => void | Promise<void>;
  /** Makes the item a toggle: the menu stays open, calls `run`, and asks for the items again. */
  checked?: boolean;
  /** Shows it only in a search, for items that are too many to list. Default: false. */
  searchOnly?: boolean;
}

export interface MenuSection {
  title: string;
  items: MenuItem[];
}

export interface MenuItemsQuery {
  /** Pi's command context. */
  ctx: unknown;
  /** Call it before the listener's first `await`; pass a promise if the items take longer. */
  add(section: MenuSection | Promise<MenuSection>): void;
}

export function isMenuItem(value: unknown): value is MenuItem {
  if (!isRecord(value) || !isText(value.id) || !isText(value.label)) return false;
  if (!isOptional(value.description, "string") || !isOptional(value.hint, "string")) return false;
  if (!isOptional(value.searchOnly, "boolean")) return false;
  return value.run === undefined
    ? isText(value.command) && value.checked === undefined
    : typeof value.run === "function" && value.command === undefined && isOptional(value.checked, "boolean");
}

export function isMenuSection(value: unknown): value is MenuSection {
  return isRecord(value) && isText(value.title) && Array.isArray(value.items) && value.items.every(isMenuItem);
}

export function isMenuItemsQuery(value: unknown): value is MenuItemsQuery {
  return isRecord(value) && typeof value.add === "function";
}
