export const CONFIG_FILE = "clickable-menu.json";

/** Pi binds nothing to it, and a terminal with no keyboard protocol can send it. */
export const DEFAULT_SHORTCUT = "alt+m";
