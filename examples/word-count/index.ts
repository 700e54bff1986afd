// A tool whose calls are worded by the module beside this file. Neither imports anything of pi-consort.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";

export default function wordCount(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "my_word_count",
    label: "Count words",
    description: "Counts the words in a text.",
    parameters: Type.Object({ text: Type.String() }),
    execute(_id, { text }) {
      const words = text.match(/\S+/g)?.length ?? 0;
      return Promise.resolve({ content: [{ type: "text", text: `Words: ${words}` }], details: { words } });
    },
  });
}
