import { RequestError } from "@agentclientprotocol/sdk";
import { shortLine } from "@pi-consort/kit/text";

export const failure = (message: string): RequestError => new RequestError(-32603, message);

export const SIGN_IN = "No model is signed in. Run pi, and type /login.";
export const SESSION_REPLACED =
  "A command tried to replace this session or move its branch, which an editor can't follow. The session is closed. Open it again, or use the command in Pi's terminal.";

/** Pi's or a provider's words, without what looks like a key. */
function safeReason(text: string): string {
  return shortLine(text, 600).replace(/Bearer \S+|\b(sk|xai|eyJ|AIza|gh[a-z]_)[\w.*-]{16,}/g, "[secret]");
}

export function piError(text: string): RequestError {
  const needsSignIn = /^(No API key|No model selected|Authentication failed)/.test(text);
  return needsSignIn ? RequestError.authRequired(undefined, SIGN_IN) : failure(safeReason(text));
}
