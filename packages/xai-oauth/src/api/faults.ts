import { shortLine } from "@pi-consort/session-model/text";
import { CLIENT, CONFIG_FILE } from "../settings.ts";
import { type Fields, fieldsOf, parseFields, stringOf } from "./json.ts";

const MESSAGES = {
  login: "Your xAI sign-in has expired, or its key is not valid. Sign in again with /login.",
  credit: "Your xAI account has no credit left. Add credit or a subscription at console.x.ai or grok.com.",
  plan: "Your xAI plan does not allow this request. Check it at grok.com, or your key at console.x.ai.",
  version: `xAI's subscription proxy refuses this client (${CLIENT.name} ${CLIENT.version}): it takes only higher version numbers. Signing in again won't help. For chat and tools, set "route": "api" in ${CONFIG_FILE}, then /reload.`,
  quota: "Your free xAI quota is spent. It comes back within 24 hours, or with a subscription.",
  throttled: "xAI is throttling your requests. Wait a little, then ask again.",
  outage: "xAI has an outage. See status.x.ai, and ask again later.",
  html: "A web page came back instead of xAI's answer, probably from a firewall or proxy. Check your network or VPN.",
  redirect: "xAI's address redirects, and your token is never sent on. Check the base URL.",
  unreachable: "xAI could not be reached. Check your network and the base URL.",
  slow: "xAI took too long to answer. The request may still be billed; ask again if you need it.",
  large: "xAI's answer is larger than the limit, and was dropped. Ask for less.",
  cut: "xAI's answer broke off before its end. The request may still be billed; ask again if you need it.",
  malformed: "xAI's answer could not be read. Ask again, and report it if that persists.",
  overflow: "The request is too large for xAI. Send less.",
  rejected: "xAI rejected the request.",
  failed: "xAI could not finish the request.",
};

export type FaultKind = keyof typeof MESSAGES;

const PASSING_KINDS: FaultKind[] = ["throttled", "outage", "unreachable", "cut", "slow"];
const LONGEST_WAIT_MS = 60_000;
/** Cloudflare's statuses for a bad certificate at xAI, which waiting does not mend. */
const CERTIFICATE_STATUSES = [525, 526];
const STALE_TOKEN = "unauthenticated:bad-credentials";
const SPENT_CREDIT = /spending[- ]limit|out of credits|balance exhausted|usage limit reached/i;
const CONTEXT_OVERFLOW =
  /too long for this model|prompt is too long|maximum (prompt|context) length|context_length_exceeded|current message.*exceeds budget/i;

/** A failure with fixed wording. `detail` is the server's own, and has no token in it. */
export class Fault extends Error {
  readonly kind: FaultKind;
  readonly text: string;
  readonly detail: string | undefined;
  status?: number;
  /** xAI's own name for the error, such as `imagine:content-moderated`. Compare it, but don't show it. */
  code: string | undefined;
  /** What xAI says that the failed request cost, as it came. */
  usage: unknown;
  /** It may go away by itself, and xAI does not forbid asking again. */
  passing: boolean;
  /** How long xAI asks us to wait. */
  retryAfterMs: number | undefined;

  constructor(kind: FaultKind, detail?: string) {
    super(detail ? `${MESSAGES[kind]} xAI said: ${detail}` : MESSAGES[kind]);
    this.kind = kind;
    this.text = MESSAGES[kind];
    this.detail = detail;
    this.passing = PASSING_KINDS.includes(kind);
  }
}

export function redact(text: string, secrets: Iterable<string>): string {
  let redacted = text;
  for (const secret of secrets) if (secret) redacted = redacted.replaceAll(secret, "[token]");
  return redacted;
}

/** The words of an error in any of xAI's shapes. */
export function detailOf(body: Fields, secrets: Iterable<string>): string | undefined {
  const text = stringOf(body.error) ?? stringOf(fieldsOf(body.error).message) ?? stringOf(body.message);
  return text && shortLine(redact(text, secrets).replace(/Bearer \S+|\beyJ[\w.-]{20,}|\bxai-\w{20,}/g, "[token]"), 400);
}

export const looksLikeHtml = (body: string): boolean => body.trimStart().startsWith("<");

/** What an error's words say, whatever its status. */
export function classifyWords(words: string): "quota" | "credit" | "overflow" | undefined {
  if (words.includes("free-usage-exhausted")) return "quota";
  if (SPENT_CREDIT.test(words)) return "credit";
  return CONTEXT_OVERFLOW.test(words) ? "overflow" : undefined;
}

/** The code is at the end of the error's text, beside it, or inside it. */
function findCode(body: Fields): string | undefined {
  const inText = /\[WKE=([^\]]+)]/.exec(stringOf(body.error) ?? "")?.[1];
  return inText ?? stringOf(body.code) ?? stringOf(fieldsOf(body.error).code);
}

/** A failure that came inside a successful response. */
export function reportedFault(body: Fields, secrets: Iterable<string>): Fault {
  const kind = classifyWords(JSON.stringify([body.code, body.error, body.message]));
  const fault = kind ? new Fault(kind) : new Fault("failed", detailOf(body, secrets));
  fault.code = findCode(body);
  return fault;
}

function classifyHttpError(status: number, body: string): FaultKind {
  if (status === 401 || (status === 403 && body.includes(STALE_TOKEN))) return "login";
  if (status >= 300 && status < 400) return "redirect";
  const stated = classifyWords(body);
  if (stated) return stated;
  // With another status, what ran out may be time or memory.
  if (status === 402 || ([403, 429].includes(status) && /\bran out\b/i.test(body))) return "credit";
  if (status === 413) return "overflow";
  if (status === 426) return "version";
  if (status === 429) return "throttled";
  if (status >= 500) return "outage";
  if (looksLikeHtml(body)) return "html";
  return status === 403 ? "plan" : "rejected";
}

/** `Retry-After` holds seconds or a date. */
function parseRetryAfter(stated: string): number | undefined {
  const wait = /^[\d.]+$/.test(stated) ? Number(stated) * 1000 : Date.parse(stated) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

export const forbidsRetry = (headers: Headers): boolean => headers.get("x-should-retry") === "false";

export function faultOf(status: number, body: string, secrets: Iterable<string>, headers = new Headers()): Fault {
  const kind = classifyHttpError(status, body);
  const fields = parseFields(body) ?? {};
  // The version gate's own advice is to update a program that we are not.
  const detail = ["plan", "rejected", "overflow"].includes(kind) ? detailOf(fields, secrets) : undefined;
  const fault = new Fault(kind, detail ?? (kind === "rejected" ? `HTTP ${status}` : undefined));
  fault.status = status;
  fault.usage = fields.usage;
  fault.code = findCode(fields);
  fault.retryAfterMs = parseRetryAfter(headers.get("retry-after") ?? "");
  const waitIsTooLong = (fault.retryAfterMs ?? 0) > LONGEST_WAIT_MS;
  if (forbidsRetry(headers) || waitIsTooLong || CERTIFICATE_STATUSES.includes(status)) fault.passing = false;
  return fault;
}
