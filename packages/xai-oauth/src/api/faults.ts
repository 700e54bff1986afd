import { shortLine } from "@pi-consort/kit/text";
import { CLIENT, CONFIG_FILE } from "../settings.ts";
import { type Fields, fieldsOf, parseFields, stringOf } from "./json.ts";

const MESSAGES = {
  login: "Your xAI sign-in has expired, or its key is not valid. Sign in again with /login.",
  credit: "Your xAI account has no credit left. Add credit or a subscription at console.x.ai or grok.com.",
  plan: "Your xAI plan does not allow this request. Check it at grok.com, or your key at console.x.ai.",
  version: `xAI's subscription proxy refuses this client (${CLIENT.name} ${CLIENT.version}). For chat and tools, set "route": "api" in ${CONFIG_FILE}, then /reload.`,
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
  rejected: "xAI rejected the request.",
  failed: "xAI could not finish the request.",
};

export type FaultKind = keyof typeof MESSAGES;

/** A failure with fixed wording. `detail` is the server's own, and has no token in it. */
export class Fault extends Error {
  readonly kind: FaultKind;
  readonly text: string;
  readonly detail: string | undefined;
  status?: number;

  constructor(kind: FaultKind, detail?: string) {
    super(detail ? `${MESSAGES[kind]} xAI said: ${detail}` : MESSAGES[kind]);
    this.kind = kind;
    this.text = MESSAGES[kind];
    this.detail = detail;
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

/** What an error's words say of the account, whatever its status. */
export function accountFault(words: string): "quota" | "credit" | undefined {
  if (words.includes("free-usage-exhausted")) return "quota";
  return /spending-limit|run out of credits|balance exhausted/i.test(words) ? "credit" : undefined;
}

/** A failure that came inside a successful response. */
export function reportedFault(body: Fields, secrets: Iterable<string>): Fault {
  const kind = accountFault(JSON.stringify([body.code, body.error, body.message]));
  return kind ? new Fault(kind) : new Fault("failed", detailOf(body, secrets));
}

function kindOf(status: number, body: string): FaultKind {
  if (status === 401) return "login";
  if (status >= 300 && status < 400) return "redirect";
  const account = accountFault(body);
  if (account || status === 402) return account ?? "credit";
  if (status === 426) return "version";
  if (status === 429) return "throttled";
  if (status >= 500) return "outage";
  if (looksLikeHtml(body)) return "html";
  return status === 403 ? "plan" : "rejected";
}

export function faultOf(status: number, body: string, secrets: Iterable<string>): Fault {
  const kind = kindOf(status, body);
  // The version gate's own advice is to update a program that we are not.
  const detail = kind === "plan" || kind === "rejected" ? detailOf(parseFields(body) ?? {}, secrets) : undefined;
  return Object.assign(new Fault(kind, detail ?? (kind === "rejected" ? `HTTP ${status}` : undefined)), { status });
}
