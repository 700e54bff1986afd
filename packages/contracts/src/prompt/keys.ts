// What a terminal's input means. Pi's own decoder is out of reach, since this package also runs where Pi does not.

/** The part of Pi's keybindings that a prompt needs. */
export interface PromptKeybindings {
  matches(data: string, action: `tui.select.${"confirm" | "cancel" | "up" | "down" | "pageUp" | "pageDown"}`): boolean;
}

export type Key =
  | { type: "text"; text: string }
  /** `pass` is for a key that can answer nothing, such as Escape, and for what is no key, such as a report. */
  | { type: "enter" | "backspace" | "up" | "down" | "other" | "pass"; isRepeat?: boolean };

const ESCAPE = "\x1b";
const [SHIFT, CONTROL, LOCKS] = [1, 4, 64 + 128];
/** The keypad's keys in the kitty protocol, from this code on. */
const FIRST_KEYPAD_CODE = 57399;
const KEYPAD = "0123456789./*-+\r=,";

/** What follows the escape character. */
const PASTE = /^\[200~([^]*?)(?:.\[201~)?$/;
const KITTY_KEY = /^\[(\d+)(?::(\d*))?(?::\d+)?(?:;(\d+)(?::\d)?)?u$/;
const XTERM_KEY = /^\[27;(\d+);(\d+)~$/;
const ARROW = /^[[O][\d;:]*[AB]$/;
const PAGE = /^\[[56][\d;:]*~$/;
const ANY_KEY = /^([^]|O.|\[[\d;:]*[A-HPQSZ~u])$/;
/** 2 is a repeat, and 3 a release. */
const EVENT = /^\[[\d:]+;\d+:(\d)[A-Z~u]$/;

function readCharacters(text: string): Key {
  if (text === "\r") return { type: "enter" };
  if (text === "\x7f" || text === "\b") return { type: "backspace" };
  if (text === ESCAPE || text === "\x03") return { type: "pass" };
  return text === "\n" || /^\P{Cc}+$/u.test(text) ? { type: "text", text } : { type: "other" };
}

function readCode(code: number, shifted: number, modifiers: number): Key {
  const held = (modifiers - 1) & ~LOCKS;
  const character = KEYPAD[code - FIRST_KEYPAD_CODE] ?? String.fromCodePoint(Math.min(code, 0x10ffff));
  if (held === CONTROL && (character === "c" || character === "j")) return readCharacters(code === 99 ? "\x03" : "\n");
  if ((held & ~SHIFT) !== 0 || /\p{Co}/u.test(character)) return { type: "other" };
  if (held === 0) return readCharacters(character);
  return readCharacters(character === "\r" ? "\n" : String.fromCodePoint(Math.min(shifted || code, 0x10ffff)));
}

function readSequence(sequence: string): Key {
  const pasted = PASTE.exec(sequence)?.[1];
  if (pasted !== undefined)
    return { type: "text", text: pasted.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "") };
  const kitty = KITTY_KEY.exec(sequence);
  if (kitty) return readCode(Number(kitty[1]), Number(kitty[2] ?? 0), Number(kitty[3] ?? 1));
  const xterm = XTERM_KEY.exec(sequence);
  if (xterm) return readCode(Number(xterm[2]), 0, Number(xterm[1]));
  if (sequence === "OM") return { type: "enter" };
  if (ARROW.test(sequence)) return { type: sequence.endsWith("A") ? "up" : "down" };
  return { type: ANY_KEY.test(sequence) && !PAGE.test(sequence) ? "other" : "pass" };
}

/** A letter is text even if the user has bound it to a list. */
export function readKey(data: string, keybindings?: PromptKeybindings): Key {
  const sequence = data.startsWith(ESCAPE) ? data.slice(1) : "";
  const event = EVENT.exec(sequence)?.[1];
  if (event === "3") return { type: "pass" };
  const key = sequence ? readSequence(sequence) : readCharacters(data);
  if (key.type === "text") return key;
  const isRepeat = event === "2";
  const is = (...actions: Parameters<PromptKeybindings["matches"]>[1][]): boolean =>
    actions.some((action) => keybindings?.matches(data, action));
  if (is("tui.select.confirm")) return { type: "enter", isRepeat };
  if (is("tui.select.up")) return { type: "up" };
  if (is("tui.select.down")) return { type: "down" };
  return is("tui.select.cancel", "tui.select.pageUp", "tui.select.pageDown") ? { type: "pass" } : { ...key, isRepeat };
}
