import { createToolCallRegistry } from "@pi-consort/pocket-toolcall";
import { createNodeModuleLoader, findModules } from "@pi-consort/pocket-toolcall/node";
import type { Script } from "../model.ts";
import type { Stage } from "./stage.ts";

export async function* pocketToolcall(stage: Stage): Script {
  const call = { tool: "my_word_count", args: { text: "Water the tomatoes please." } };
  yield { say: "**pocket-toolcall.** This tool's extension says how its calls read.", calls: [call] };
  const registry = createToolCallRegistry({ onError: ({ message }) => stage.note(message) });
  await createNodeModuleLoader(registry).sync(findModules(stage.pi.getAllTools()));
  const { label, subject } = registry.describe({ name: call.tool, args: call.args });
  stage.note(
    `My call to \`${call.tool}\` reads "${label} ${subject}". \`/pocket\` shows the session that way in a browser.`,
  );
}
