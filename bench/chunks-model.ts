// A model whose every answer is 10,000 chunks of four characters, with no pause.
import { fauxAssistantMessage, fauxProvider, type FauxResponseFactory } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export default function chunksModel(pi: ExtensionAPI): void {
  const models = [{ id: "ten-thousand", contextWindow: 100_000_000 }];
  const faux = fauxProvider({ provider: "chunks", models, tokenSize: { min: 1, max: 1 } });
  const respond: FauxResponseFactory = () => {
    faux.appendResponses([respond]);
    return fauxAssistantMessage("abc ".repeat(10_000));
  };
  faux.setResponses([respond]);
  pi.registerProvider(faux.provider);
}
