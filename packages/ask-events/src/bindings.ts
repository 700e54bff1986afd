// The form's own keys: their defaults, and what may take their place.
import type { Keybinding, KeyId } from "@earendil-works/pi-tui";
import type { Keybindings } from "@pi-consort/kit/terminal/key-name";
import { quoted } from "@pi-consort/session-model/text";

export const FORM_KEYS = {
  toggle: { default: "space", description: "Toggles an option." },
  next: { default: "tab", description: "Goes to the next question." },
  previous: { default: "shift+tab", description: "Goes to the previous question." },
  note: { default: "ctrl+n", description: "Adds a note to the option." },
  questionNote: { default: "ctrl+o", description: "Adds a note to the question." },
  previewUp: { default: "shift+up", description: "Scrolls the preview up." },
  previewDown: { default: "shift+down", description: "Scrolls the preview down." },
  hide: { default: "ctrl+t", description: "Hides and shows the form." },
  stop: { default: "ctrl+c", description: "Closes the form and stops the run." },
} as const;

export type FormAction = keyof typeof FORM_KEYS;
/** An action has no key if one of Pi's has taken its default. */
export type Bindings = Partial<Record<FormAction, KeyId>>;

const ACTIONS = Object.keys(FORM_KEYS) as FormAction[];
const MODIFIERS = ["ctrl", "alt", "super", "shift"];
const NAMED_KEY = /^(escape|enter|tab|space|backspace|delete|insert|home|end|page(up|down)|up|down|left|right)$/;
const FUNCTION_KEY = /^f([1-9]|1[0-2])$/;
/** Other names for a key, and keys that most terminals can't tell apart. */
const SAME_KEYS = new Map(
  Object.entries({
    esc: "escape",
    return: "enter",
    "ctrl+m": "enter",
    "ctrl+i": "tab",
    "ctrl+[": "escape",
    "ctrl+h": "backspace",
  }),
);

/** Pi's actions that work while a form is open. */
const PI_ACTIONS: Keybinding[] = [
  "tui.select.confirm",
  "tui.select.cancel",
  "tui.select.up",
  "tui.select.down",
  "tui.input.submit",
  "tui.input.newLine",
  "tui.altScreen.pageUp",
  "tui.altScreen.pageDown",
];
/** These work during typing too, so they must leave the editor its basic keys. */
const WHILE_TYPING: FormAction[] = ["next", "previous", "hide", "stop"];
const EDITOR_ACTIONS: Keybinding[] = [
  "tui.editor.cursorLeft",
  "tui.editor.cursorRight",
  "tui.editor.cursorLineStart",
  "tui.editor.cursorLineEnd",
  "tui.editor.deleteCharBackward",
  "tui.editor.deleteCharForward",
];

function splitKey(key: string): { modifiers: string[]; base: string } {
  const modifiers = key
    .toLowerCase()
    .split("+")
    .map((part) => part.trim());
  const base = modifiers.pop() ?? "";
  return { modifiers, base: SAME_KEYS.get(base) ?? base };
}

/** One spelling for each key, so that two can be compared. */
function normalizeKey(key: string): KeyId {
  const { modifiers, base } = splitKey(key);
  const name = [...MODIFIERS.filter((modifier) => modifiers.includes(modifier)), base].join("+");
  return (SAME_KEYS.get(name) ?? name) as KeyId;
}

/** Why a key from the config can't be used for an action, if it can't. */
export function findKeyProblem(action: unknown, key: string): string | undefined {
  const { modifiers, base } = splitKey(key);
  const isCharacter = /^.$/u.test(base) || base === "space";
  const isSpaceToToggle = action === "toggle" && normalizeKey(key) === "space";
  if (isCharacter && modifiers.every((modifier) => modifier === "shift") && !isSpaceToToggle)
    return `${quoted(key)} types text, so it can't be a command. Use a key with ctrl or alt, such as "alt+n".`;
  // Pi matches a function key or Escape only without modifiers.
  const isKey =
    FUNCTION_KEY.test(base) || base === "escape"
      ? modifiers.length === 0
      : /^[!-~]$/.test(base) || NAMED_KEY.test(base);
  if (isKey && modifiers.every((modifier) => MODIFIERS.includes(modifier))) return undefined;
  return `expected a key such as "alt+n", "shift+down" or "f2", found ${quoted(key)}.`;
}

/** A chosen key that clashes gives way to its default, and a default gives way to Pi's keys. */
export function resolveBindings(
  chosen: Partial<Record<FormAction, string>>,
  keybindings: Keybindings,
): { bindings: Bindings; problems: string[] } {
  const bindings: Bindings = {};
  for (const action of ACTIONS) bindings[action] = normalizeKey(chosen[action] ?? FORM_KEYS[action].default);

  function findRival(action: FormAction): string | undefined {
    const key = bindings[action];
    if (!key) return undefined;
    // Pi's dialogs cancel on Ctrl+C too, which a form takes for stopping.
    const piActions = key === "ctrl+c" ? [] : [...PI_ACTIONS, ...(WHILE_TYPING.includes(action) ? EDITOR_ACTIONS : [])];
    const ofPi = piActions.find((other) => keybindings.getKeys(other).map(normalizeKey).includes(key));
    const own = ACTIONS.find((other) => other !== action && bindings[other] === key);
    return ofPi ? `Pi's ${ofPi}` : own && `keys.${own}`;
  }

  const problems: string[] = [];
  const isChanged = (action: FormAction): boolean => bindings[action] !== FORM_KEYS[action].default;
  for (;;) {
    const clashing = ACTIONS.filter(findRival);
    const action = clashing.find(isChanged) ?? clashing[0];
    if (!action) return { bindings, problems };
    const clash = `${quoted(bindings[action] ?? "")} is also ${findRival(action) ?? ""}`;
    bindings[action] = isChanged(action) ? FORM_KEYS[action].default : undefined;
    const meanwhile = bindings[action] ? `it stays ${bindings[action]}` : "it has no key";
    problems.push(`ask-events.json: keys.${action}: ${clash}, so ${meanwhile}. Choose another key.`);
  }
}
