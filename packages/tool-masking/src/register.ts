import { CONFIG_DIR_NAME, type ExtensionAPI, getAgentDir } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { MENU_ITEMS_CHANNEL, on } from "@pi-consort/contracts";
import { shareCompletions } from "@pi-consort/kit/commands/completions";
import { once } from "@pi-consort/kit/extension/once";
import { onSupportedPi } from "@pi-consort/kit/extension/supported-pi";
import { oneLine } from "@pi-consort/session-model/text";
import type { BranchStates } from "./command/changes.ts";
import { joinAsHost } from "./compat/host.ts";
import { showFooter } from "./footer.ts";
import { maskAdapterCalls } from "./guard/mcp-adapter.ts";
import { Subagents } from "./guard/subagents.ts";
import { LoadTools } from "./load-tools.ts";
import { createFlagCheck } from "./pi-workarounds/tool-flags.ts";
import { NOTE_ENTRY } from "./store/entry-types.ts";

const PROFILE_FLAG = "toolset-profile";

function toolsets(pi: ExtensionAPI): void {
  const subagents = new Subagents(pi);
  const registry = joinAsHost(pi, {
    folders: { agentDir: getAgentDir(), projectDirName: CONFIG_DIR_NAME },
    createLoader: (registry) => new LoadTools(pi, registry),
    isLeftOutByFlag: createFlagCheck(pi),
  });
  if (!registry) return;
  const session = { pi, registry };
  const load = once(() => import("./command/index.ts"));

  pi.registerCommand("toolsets", {
    description: "Switch tools off, on or to on demand, and keep profiles of them",
    getArgumentCompletions: shareCompletions(pi, "toolsets", async (typed) => (await load()).complete(session, typed)),
    handler: async (args, ctx) => (await load()).runCommand(session, args, ctx),
  });
  on(pi.events, MENU_ITEMS_CHANNEL, (menu) => menu.add(load().then(({ menuSection }) => menuSection(session))));

  showFooter(pi, registry);
  subagents.share(registry);
  maskAdapterCalls(pi, registry);

  pi.registerFlag(PROFILE_FLAG, {
    type: "string",
    description: "Start with a profile saved by /toolsets profile save",
  });
  pi.on("session_start", async ({ reason }, ctx) => {
    const name = pi.getFlag(PROFILE_FLAG);
    if (name === undefined) return;
    // Locked first, so that no failure on the way leaves every tool on.
    registry.setLocked(true);
    (await load()).startWithProfile(session, String(name), reason === "startup" || reason === "new", ctx);
  });

  let beforeTree: BranchStates | undefined;
  pi.on("session_before_tree", async () => void (beforeTree = (await load()).readBranchStates(session)));
  pi.on("session_tree", async (_event, ctx) => {
    if (beforeTree) (await load()).noteTreeChanges(session, beforeTree, ctx);
  });
  pi.registerEntryRenderer(NOTE_ENTRY, ({ data }, _options, theme) =>
    typeof data === "string" ? new Text(theme.fg("dim", oneLine(data)), 1, 0) : undefined,
  );
}

export default onSupportedPi("tool-masking", toolsets);
