import { join } from "node:path";
import { startTerminal, useSandbox } from "@pi-consort/testkit";

const MENU = join(import.meta.dirname, "../dist/extension/index.ts");
export const item = (label, action, more = {}) => ({ id: label, label, action, ...more });
export const notifyItem = (label, more) => item(label, { type: "notify", message: `chose ${label}!` }, more);

/** A sandbox with a menu config, and `extensions` holding the menu and the body of a second extension. */
function prepare(config, otherExtension = "") {
  const sandbox = useSandbox();
  if (config) sandbox.write("agent/clickable-menu.json", config);
  return { sandbox, extensions: [MENU, sandbox.write("other.mjs", `export default (pi) => { ${otherExtension} };`)] };
}

export async function terminal(config, { other, ...options } = {}) {
  const { sandbox, extensions } = prepare(config, other);
  const pi = await startTerminal(sandbox, { extensions, ...options });
  const open = async () => (pi.press("alt+m"), pi.see("type to search"));
  const close = async () => (pi.press("escape"), pi.seeGo("╭─"));
  /** The text between the editor's two rules. */
  const editor = () => /─\n([^─]*)\n─+\n[^─]*$/.exec(pi.screen)?.[1];
  return Object.assign(pi, { sandbox, open, close, editor });
}
