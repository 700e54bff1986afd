import { readFile } from "node:fs/promises";
import type { Call, Result } from "../../tools/call.ts";
import { generateImage, IMAGE_MODEL } from "../../tools/images.ts";
import { toDataUrl } from "../../tools/input-image.ts";
import { requestResponse } from "../../tools/respond.ts";
import { makeVideo, VIDEO_MODEL } from "../../tools/video.ts";
import { openAudio, requestTranscript, textToSpeech } from "../../tools/voice.ts";
import { type CommandScope, runPaidCall } from "../paid-call.ts";
import { attempt, type Finding, skipped } from "./findings.ts";
import type { CheckedRoute } from "./free.ts";

function savedFile({ details, isError }: Result): string {
  const [path] = details.files ?? [];
  if (isError || !path) throw new Error("No file was saved.");
  return path;
}

/** Makes one small request of each kind, on the routes that answered. */
export async function checkPaid(
  scope: CommandScope,
  routes: CheckedRoute[],
  withVideo: boolean,
): Promise<{ findings: Finding[]; dollars: number }> {
  const findings: Finding[] = [];
  let dollars = 0;
  async function step<Value>(
    name: string,
    model: string,
    work: (call: Call) => Promise<Value>,
  ): Promise<Value | undefined> {
    let value: Value | undefined;
    const metered = async (call: Call): Promise<void> => {
      value = await work(call).finally(() => (dollars += call.usage?.cost.total ?? 0));
    };
    findings.push(await attempt(name, scope.signal, () => runPaidCall(scope, model, metered)));
    return value;
  }

  const { model } = scope.connection;
  const reasoning = model.reasoning && model.thinkingLevelMap?.low !== null ? { effort: "low" } : undefined;
  for (const { name, endpoint } of routes) {
    await step(`${name} chat`, model.id, (call) =>
      requestResponse(call, { input: "Say OK.", max_output_tokens: 256, reasoning }, endpoint),
    );
  }
  if (routes.every(({ endpoint }) => endpoint.proxy)) return { findings, dollars };

  const speech = await step("Speech", "tts", async (call) => savedFile(await textToSpeech(call, { text: "Hello." })));
  if (!speech) findings.push(skipped("Transcription", "It needs the speech."));
  else await step("Transcription", "stt", async (call) => requestTranscript(call, await openAudio(speech, "It")));
  if (!withVideo) return { findings, dollars };

  const prompt = "A red ball rolls on a table";
  const picture = await step("Image", IMAGE_MODEL, async (call) => savedFile(await generateImage(call, { prompt })));
  if (!picture) findings.push(skipped("Video", "It needs the image."));
  else {
    await step("Video", VIDEO_MODEL, async (call) => {
      const image = { url: toDataUrl("The image", await readFile(picture)) };
      return makeVideo(call, { prompt, image, duration: 1, resolution: "480p" });
    });
  }
  return { findings, dollars };
}
