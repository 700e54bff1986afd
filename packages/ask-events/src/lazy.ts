// All that loads on first use.
export { runCommand } from "./commands.ts";
export { execute } from "./flow.ts";
export { showGuestForm } from "./guest-form.ts";
