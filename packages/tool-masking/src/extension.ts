import { CONFIG_DIR_NAME, type ExtensionAPI, getAgentDir } from "@earendil-works/pi-coding-agent";
import { MENU_ITEMS_CHANNEL, on } from "@pi-consort/contracts";
import { once } from "@pi-consort/kit/once";
import { onSupportedPi } from "@pi-consort/kit/supported-pi";
import { joinAsHost } from "./compat/join.ts";

function toolsets(pi: ExtensionAPI): void {
  const registry = joinAsHost(pi);
  if (!registry) return;
  registry.folders = { agentDir: getAgentDir(), projectDirName: CONFIG_DIR_NAME };
  const load = once(() => import("./command/index.ts"));

  pi.registerCommand("toolsets", {
    description: "Switch tools off and on, by toolset, by source or singly",
    getArgumentCompletions: async (typed) => (await load()).complete({ pi, registry }, typed),
    handler: async (args, ctx) => (await load()).runCommand({ pi, registry }, args, ctx),
  });
  on(pi.events, MENU_ITEMS_CHANNEL, (menu) =>
    menu.add(load().then(({ menuSection }) => menuSection({ pi, registry }))),
  );
}

export default onSupportedPi("tool-masking", toolsets);
