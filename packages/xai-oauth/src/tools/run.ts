import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "@pi-consort/session-model/text";
import { connect } from "../api/connection.ts";
import { redact } from "../api/faults.ts";
import type { XaiSession } from "../state.ts";
import type { Call, Result } from "./call.ts";
import type { Arguments, ToolName } from "./definitions.ts";
import { editImage, generateImage } from "./images.ts";
import * as text from "./text.ts";
import { imageToVideo } from "./video.ts";
import { textToSpeech, transcribeAudio } from "./voice.ts";

const RUNNERS: { [Name in ToolName]: (call: Call, args: Arguments<Name>) => Promise<Result> } = {
  xai_web_search: text.webSearch,
  xai_x_search: text.xSearch,
  xai_generate_text: text.generateText,
  xai_multi_agent: text.multiAgent,
  xai_deep_research: text.deepResearch,
  xai_code_execution: text.codeExecution,
  xai_critique: text.critique,
  xai_analyze_image: text.analyzeImage,
  xai_generate_image: generateImage,
  xai_edit_image: editImage,
  xai_image_to_video: imageToVideo,
  xai_text_to_speech: textToSpeech,
  xai_transcribe_audio: transcribeAudio,
};

const REQUIRED = /^(query|prompt|topic|code|content|text|path)$/;

interface Invocation {
  ctx: ExtensionContext;
  signal: AbortSignal | undefined;
  onUpdate: ((partial: Result) => void) | undefined;
}

export async function runTool(
  { settings, ended }: XaiSession,
  name: ToolName,
  args: unknown,
  { ctx, signal, onUpdate }: Invocation,
): Promise<Result> {
  const blank = Object.entries(args as object).find(
    ([key, value]) => REQUIRED.test(key) && String(value).trim() === "",
  );
  if (blank && name !== "xai_image_to_video") throw new Error(`${blank[0]} must not be blank.`);
  const connection = await connect(settings, ctx);
  const safe = (words: string): { type: "text"; text: string } => ({
    type: "text",
    text: redact(words, connection.client.secrets),
  });
  const call: Call = {
    ...connection,
    ctx,
    signal: AbortSignal.any(signal ? [signal, ended] : [ended]),
    progress: (words) => onUpdate?.({ content: [safe(words)], details: {} }),
  };
  const result = await RUNNERS[name](call, args as never).catch((error: unknown): Result => {
    const cancelled = call.signal.aborted && name !== "xai_image_to_video";
    const words = cancelled ? "Cancelled. xAI may bill what it had done." : messageOf(error);
    return { content: [safe(words)], details: {}, isError: true };
  });
  const content = result.content.map((block) => (block.type === "text" ? safe(block.text) : block));
  return { ...result, content, ...(call.usage && { usage: call.usage }) };
}
