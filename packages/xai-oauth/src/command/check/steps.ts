import { readFile } from "node:fs/promises";
import { count } from "@pi-consort/session-model/text";
import type { Endpoint } from "../../api/client.ts";
import { Fault } from "../../api/faults.ts";
import { listOf } from "../../api/json.ts";
import { parseCatalog } from "../../provider/catalog.ts";
import { fetchBilling } from "../../usage/billing.ts";
import { type CommandScope, runPaidCall } from "../paid-call.ts";
import { attempt, failed, type Finding, skipped } from "./findings.ts";
import type { Call, Result } from "../../tools/call.ts";
import { generateImage, IMAGE_MODEL } from "../../tools/images.ts";
import { toDataUrl } from "../../tools/input-image.ts";
import { requestResponse } from "../../tools/respond.ts";
import { makeVideo, VIDEO_MODEL } from "../../tools/video.ts";
import { openAudio, requestTranscript, textToSpeech } from "../../tools/voice.ts";

export interface CheckedRoute {
  name: "API" | "Proxy";
  endpoint: Endpoint;
  findings: Finding[];
}

const MEDIA_LISTS = [
  { name: "API image models", path: "/image-generation-models", key: "models" },
  { name: "API video models", path: "/video-generation-models", key: "models" },
  { name: "API voices", path: "/tts/voices", key: "voices" },
];

/** The fault's own advice is to change to the API, which these users are on already. */
const GATE_ON_API_ROUTE =
  "HTTP 426. It takes only higher version numbers than this client has, so /xai-usage won't work. See your usage at grok.com.";

export const answers = ({ findings }: CheckedRoute): boolean => findings.some(({ state }) => state === "works");

function checkCatalog({ connection, signal }: CommandScope, name: string, endpoint: Endpoint): Promise<Finding> {
  return attempt(name, signal, async () => {
    const reply = await connection.client.json(endpoint, endpoint.proxy ? "/models-v2" : "/models", { signal });
    const { length } = parseCatalog(reply, []);
    if (length === 0) throw new Fault("malformed");
    return `${count(length, "chat model")}.`;
  });
}

export async function checkApi(scope: CommandScope): Promise<CheckedRoute> {
  const { connection, signal } = scope;
  const endpoint = connection.media;
  const findings = await Promise.all([
    checkCatalog(scope, "API catalog", endpoint),
    ...MEDIA_LISTS.map(({ name, path, key }) =>
      attempt(name, signal, async () => {
        const { length } = listOf((await connection.client.json(endpoint, path, { signal }))[key]);
        if (length === 0) throw new Fault("plan");
        return `${length} listed.`;
      }),
    ),
  ]);
  return { name: "API", endpoint, findings };
}

export async function checkProxy(scope: CommandScope): Promise<CheckedRoute> {
  const { session, connection, signal } = scope;
  const { proxyUrl } = session.settings;
  const endpoint = connection.text.proxy ? connection.text : { baseUrl: proxyUrl, proxy: true };
  const findings = await Promise.all([
    checkCatalog(scope, "Proxy catalog", endpoint),
    attempt("Proxy usage figures", signal, () => fetchBilling(connection.client, proxyUrl, signal)),
  ]);
  if (!connection.text.proxy && findings.every(({ cause }) => cause === "version")) {
    return { name: "Proxy", endpoint, findings: [failed("Proxy", GATE_ON_API_ROUTE)] };
  }
  return { name: "Proxy", endpoint, findings };
}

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
