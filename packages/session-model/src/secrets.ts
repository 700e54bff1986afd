/** Providers quote the request's key in some of their errors. */
export function hideSecrets(text: string): string {
  return text.replace(/Bearer \S+|\b(sk|xai|eyJ|AIza|gh[a-z]_)[\w.*-]{16,}/g, "[secret]");
}
