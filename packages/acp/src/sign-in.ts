import type { AuthMethod, ClientCapabilities } from "@agentclientprotocol/sdk";

const LOGIN = { id: "pi-login", name: "Sign in with Pi", description: "Opens Pi in a terminal, where you type /login" };

/** A client announces a terminal for signing in by the protocol's own field, or by an older convention in `_meta`. */
export function listAuthMethods({ auth, _meta }: ClientCapabilities): AuthMethod[] {
  const command = { command: process.execPath, args: [...process.argv.slice(1), "--login"], label: LOGIN.name };
  const convention = _meta?.["terminal-auth"] ? { _meta: { "terminal-auth": command } } : undefined;
  if (auth?.terminal) return [{ ...LOGIN, type: "terminal", args: ["--login"], ...convention }];
  return convention ? [{ ...LOGIN, ...convention }] : [];
}
