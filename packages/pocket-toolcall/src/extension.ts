import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { MENU_ITEMS_CHANNEL, on } from "@pi-consort/contracts";
import { recordCalls } from "@pi-consort/kit/calls";
import { once } from "@pi-consort/kit/once";
import { onSupportedPi } from "@pi-consort/kit/supported-pi";
import type { PocketSession } from "./command.ts";

const OPEN = { id: "open", label: "/pocket", command: "pocket", description: "Read this session in a browser" };
const STOP = { id: "stop", label: "/pocket stop", command: "pocket stop", description: "Stop serving the page" };

function pocketToolcall(pi: ExtensionAPI): void {
  const session: PocketSession = { pi };
  const load = once(() => import("./command.ts"));

  // From the start, since the page may be opened long after a call.
  recordCalls(pi);
  pi.registerCommand("pocket", {
    description: OPEN.description,
    getArgumentCompletions: (typed) =>
      "stop".startsWith(typed) && typed !== "stop"
        ? [{ value: "stop", label: "stop", description: STOP.description }]
        : null,
    handler: async (args, ctx) => (await load()).runCommand(session, args, ctx),
  });
  on(pi.events, MENU_ITEMS_CHANNEL, (menu) =>
    menu.add({ title: "Browser", items: session.page ? [OPEN, STOP] : [OPEN] }),
  );
  pi.on("session_shutdown", async () => {
    session.ended = true;
    if (session.page) await (await load()).stopPage(session);
  });
}

export default onSupportedPi("pocket-toolcall", pocketToolcall);
