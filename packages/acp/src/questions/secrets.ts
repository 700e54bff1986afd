// Pi does not mark a secret field, so its wording has to tell.

/** These are secrets wherever they are asked for. */
const SECRET =
  "pass(?:word|phrase|code)|(?:api|access|secret|private|license) ?key|(?:access|auth|api|bearer|refresh) token|client secret|otp|2fa code|(?:seed|recovery) phrase|PIN|PAT";
/** These have everyday meanings too. */
const MAYBE_SECRET = "key|token|secret|credentials?";
const HARMLESS =
  /\b(primary|foreign|sort|cache|shortcut|public|config|design|partition|translation|lookup) (key|token)\b/gi;
/** The word ends what is asked for. Matches "Enter your key", but not "the key features". */
const ENDS = String.raw`(?=\s*(?:$|[.,:;?!(]|(?:for|from|of|here|below|to|so|again|please)\b))`;
const WORDS_BETWEEN = String.raw`(?:\S+ ){0,3}`;

const PATTERNS = [
  // "Paste the GitHub token".
  String.raw`\b(?:enter|paste|type|provide|input|supply|give me|send me|share|need) ${WORDS_BETWEEN}(?:${SECRET}|${MAYBE_SECRET})${ENDS}`,
  // "What is your token?" and "What is the password?", but not "What is the key?"
  String.raw`\bwhat(?:'s| is| are) (?:your ${WORDS_BETWEEN}(?:${SECRET}|${MAYBE_SECRET})|the ${WORDS_BETWEEN}(?:${SECRET}))${ENDS}`,
  // "Which password should I use?"
  String.raw`\b(?:what|which) ${WORDS_BETWEEN}(?:${SECRET}) (?:should|do|shall) (?:I|we|you) use\b`,
  // A field's label, such as "GitHub PAT" or "Password for root:".
  String.raw`^\s*(?!(?:what|which|how|why|where|when|who|should|shall|do|does|is|are|can|name|describe|use)\b)${WORDS_BETWEEN}(?:${SECRET}|${MAYBE_SECRET})${ENDS}`,
].map((pattern) => new RegExp(pattern.replaceAll(/\(\?:(?=pass|key)/g, "\\b$&"), "im"));

export function namesSecret(wording: string): boolean {
  const words = wording
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ")
    .replace(HARMLESS, "thing")
    // Only in capitals are these two a secret.
    .replace(/\b[Pp](in|at)\b/g, "thing");
  return PATTERNS.some((pattern) => pattern.test(words));
}
