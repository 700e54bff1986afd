// Pi does not mark a secret field, so its wording has to tell: does it ask for the value, or only about it?

/** These are secrets wherever they are asked for. */
const SURE = String.raw`\b(?:pass(?:word|phrase|code)|(?:api|access|secret|private|license|signing|encryption|ssh) ?key|(?:access|auth|api|bearer|refresh) token|client secret|otp|(?:2fa|mfa|one time) code|(?:seed|recovery) phrase|PIN|PAT)`;
/** These have everyday meanings too. */
const MAYBE = String.raw`\b(?:key|token|secret|credentials?)`;
const EVERYDAY =
  /\b(?:primary|foreign|sort|cache|shortcut|public|config|design|partition|translation|lookup|project|issue|object|json|next|delimiter) (?:key|token)\b/gi;
/** Matches "Enter your key" and "Enter your key below", but not "the key features". */
const ENDS = String.raw`(?=\s*(?:$|[^\w\s]|(?:for|from|of|in|on|at|and|or|that|you|here|below|to|so|now|again|please|value)\b))`;
const ANY = `(?:${SURE}|${MAYBE})${ENDS}`;
/** A word such as "of" would make something else the thing that is asked for. */
const DESCRIBING = String.raw`(?:(?!(?:of|for|to|in|an?|per|with|about)\b)\S+ ){0,4}`;
const ASKING = "what|which|how|why|where|when|who|should|shall|do|does|is|are|can|will|name|describe|use|press";

const PATTERNS = [
  // "Please paste the GitHub token".
  String.raw`(?:^|[.!:,] |please |(?:can|could) you )\s*(?:enter|paste|type|provide|input|supply|confirm|give me|send me|tell me|share|I need)(?: in)? (?:an? )?${DESCRIBING}${ANY}`,
  // "What is your token?" and "What is the password?", but not "What is the key?"
  String.raw`\bwhat(?:'s| is| are) (?:your ${DESCRIBING}${ANY}|the ${DESCRIBING}${SURE}${ENDS})`,
  // "Which password should I use?"
  String.raw`\b(?:what|which) ${DESCRIBING}${SURE} (?:should|do|shall) (?:I|we|you) use\b`,
  // A field's label, such as "GitHub PAT" or "Password for root:".
  String.raw`^\s*(?!(?:${ASKING})\b)${DESCRIBING}${ANY}(?! (?:and|or|in|on|at|that)\b)`,
].map((pattern) => new RegExp(pattern, "im"));

export function namesSecret(wording: string): boolean {
  const words = wording
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ")
    .replace(/[`"]/g, "")
    .replaceAll("’", "'")
    .replace(EVERYDAY, "thing")
    // Only in capitals are these two a secret.
    .replace(/\b[Pp](?:in|at)\b/g, "thing");
  return PATTERNS.some((pattern) => pattern.test(words));
}
