// Pi does not export its own commands' names, and sends one to the model if an extension submits it.
export const BUILT_IN_COMMANDS: ReadonlySet<string> = new Set([
  ...["settings", "model", "tree", "thinking", "scoped-models", "export", "import", "share", "bug", "copy", "name"],
  ...["session", "changelog", "hotkeys", "fork", "clone", "trust", "login", "logout", "new", "compact", "resume"],
  ...["reload", "quit"],
]);
