/** Pi runs these from its editor only, and has no API that lists them. */
export const PI_COMMAND_DESCRIPTIONS: Readonly<Record<string, string>> = {
  bug: "Report a bug to Pi's developers",
  changelog: "Show what is new in Pi",
  clone: "Duplicate this session from where you are",
  compact: "Compact the session's context into a summary",
  copy: "Copy the agent's last message to the clipboard",
  export: "Export the session as HTML or JSONL",
  fork: "Fork a new session from an earlier message of yours",
  hotkeys: "Show all the keyboard shortcuts",
  import: "Import a session from a JSONL file",
  login: "Sign in to a provider, or set up its authentication",
  logout: "Sign out of a provider",
  model: "Select a model",
  name: "Set the session's display name",
  new: "Start a new session",
  quit: "Quit Pi",
  reload: "Reload extensions, skills, prompts, themes, keybindings and context files",
  resume: "Resume another session",
  "scoped-models": "Enable or disable the models that Pi cycles through",
  session: "Show the session's info and stats",
  settings: "Open Pi's settings",
  share: "Share the session by a link, such as a GitHub gist",
  thinking: "Set the thinking level",
  tree: "Navigate the session's tree, and switch branches",
  trust: "Save whether you trust this project",
};

export const PI_COMMANDS = Object.keys(PI_COMMAND_DESCRIPTIONS);
