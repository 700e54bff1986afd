// Pi stores `/skill:name` as the skill's whole text in markup. Its own reader of that can't run in a browser.

const OPENING = /^<skill name="([^"]+)" location="[^"]+">\n/;
const CLOSING = /\n<\/skill>(?:\n\n(?!$)|$)/;

/** A prompt as the user typed it. */
export function promptAsTyped(text: string): string {
  const name = OPENING.exec(text)?.[1];
  const closing = name === undefined ? null : CLOSING.exec(text);
  return closing ? `/skill:${name ?? ""} ${text.slice(closing.index + closing[0].length).trim()}`.trimEnd() : text;
}
