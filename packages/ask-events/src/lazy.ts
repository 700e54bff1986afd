// All that loads on first use.
export { runCommand } from "./commands/index.ts";
export { execute } from "./execute.ts";
export { showGuestForm } from "./guest-form.ts";
