const SECRET = /pass(word|phrase|code)|api ?key|\b(secret|credentials?|token|otp|2fa|(seed|recovery) phrase)\b/i;
/** As the thing that is asked for, not as in "the key features". */
const KEY = /\bkey\b(?! (?!for\b|from\b|here\b|below\b|to\b)[a-z])/i;
const HARMLESS =
  /\b(key|token|secret|credentials?) (name|file|path|limit|budget|count)\b|\b(primary|foreign|sort|cache|shortcut|public|config|which) key\b/gi;

/** Pi does not mark a secret field, so its wording has to tell. In doubt, it is one. */
export function namesSecret(wording: string): boolean {
  const words = wording
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ")
    .replace(HARMLESS, "");
  return SECRET.test(words) || KEY.test(words) || /\b(PIN|PAT)\b/.test(words);
}
