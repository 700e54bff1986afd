import { oneOf } from "@pi-consort/kit/config/schema";
import { type Static, type TArray, type TOptional, type TString, Type } from "typebox";

const needed = (description: string): TString => Type.String({ description, minLength: 1 });
const optional = (description: string): TOptional<TString> => Type.Optional(Type.String({ description }));
const names = (description: string, maxItems: number): TOptional<TArray<TString>> =>
  Type.Optional(Type.Array(Type.String(), { description, maxItems }));

const IMAGE_SOURCE = "An HTTPS URL, a data URL, or a PNG, JPEG or WebP file in the workspace";
const picture = Type.Object(
  { path: optional("A PNG, JPEG or WebP file in the workspace"), data_url: optional("A base64 data URL") },
  { description: "Give path or data_url" },
);
const RATIOS = "auto 1:1 16:9 9:16 4:3 3:4 3:2 2:3 2:1 1:2 19.5:9 9:19.5 20:9 9:20 21:9 5:2".split(" ");

export const AUDIO_FORMATS = "WAV, MP3, Ogg, Opus, FLAC, AAC, MP4, M4A, MKV, WebM, AVI or MOV";

export const TOOLS = {
  xai_web_search: {
    label: "xAI web search",
    description: "Searches the web with Grok, and answers with sources. Each call is billed.",
    price: "$0.005 a search + tokens",
    parameters: Type.Object({
      query: needed("What to find out"),
      allowed_domains: names("Search only these domains", 5),
      excluded_domains: names("Leave these domains out; not with allowed_domains", 5),
    }),
  },
  xai_x_search: {
    label: "xAI X search",
    description: "Searches posts on X with Grok, and answers with sources. Each call is billed.",
    price: "$0.005 a post, $0.01 a profile + tokens",
    parameters: Type.Object({
      query: needed("What to find out"),
      count: Type.Optional(Type.Integer({ description: "The most posts to report", minimum: 1, maximum: 10 })),
      since: optional("The first day, as YYYY-MM-DD in UTC"),
      until: optional("The last day, included, as YYYY-MM-DD in UTC"),
      allowed_x_handles: names("Search only these accounts", 20),
      excluded_x_handles: names("Leave these accounts out; not with allowed_x_handles", 20),
    }),
  },
  xai_generate_text: {
    label: "xAI text",
    description: "Sends a prompt to a Grok model, which sees nothing of this conversation. Each call is billed.",
    price: "tokens",
    parameters: Type.Object({
      prompt: needed("The whole prompt"),
      model: optional("Default: the active model"),
      reasoning_effort: Type.Optional(oneOf(["none", "low", "medium", "high", "xhigh"], "Default: the model's own")),
      response_format: Type.Optional(oneOf(["text", "json"], "Default: text")),
      previous_response_id: optional("Continues from an earlier result of this tool"),
      image_url: optional(IMAGE_SOURCE),
    }),
  },
  xai_multi_agent: {
    label: "xAI multi-agent",
    description: "Has 4 or 16 Grok agents research a question on the web and X. Slow and costly.",
    price: "tokens of 4 or 16 agents + searches",
    parameters: Type.Object({
      query: needed("The question"),
      num_agents: Type.Optional(Type.Integer({ enum: [4, 16], description: "Default: 4" })),
      reasoning_effort: Type.Optional(oneOf(["medium", "high"], "Without num_agents, high means 16 agents")),
    }),
  },
  xai_deep_research: {
    label: "xAI research",
    description: "Has Grok research a topic on the web and X, and write a report with sources. Each call is billed.",
    price: "up to 4 to 16 search rounds + tokens",
    parameters: Type.Object({
      topic: needed("The topic"),
      depth: Type.Optional(oneOf(["low", "medium", "high"], "Default: medium")),
    }),
  },
  xai_code_execution: {
    label: "xAI Python",
    description: "Runs Python in xAI's sandbox, which has none of the local files. Each call is billed.",
    price: "$0.005 a run + tokens",
    parameters: Type.Object({ code: needed("Python source") }),
  },
  xai_critique: {
    label: "xAI critique",
    description: "Gets Grok's critique of code, writing or a plan. Each call is billed.",
    price: "tokens",
    parameters: Type.Object({
      content: needed("What to critique"),
      aspect: optional("What to focus on"),
      tone: optional("Such as blunt or gentle"),
    }),
  },
  xai_analyze_image: {
    label: "xAI image analysis",
    description: "Has Grok answer a question about an image. Each call is billed.",
    price: "tokens",
    parameters: Type.Object({ image: needed(IMAGE_SOURCE), question: optional("Default: describe it") }),
  },
  xai_generate_image: {
    label: "xAI image",
    description: "Makes images from a prompt, and saves them. Each image is billed.",
    price: "$0.02 to $0.08 an image",
    parameters: Type.Object({
      prompt: needed("What the image shows"),
      model: optional("Default: grok-imagine-image-2.0"),
      n: Type.Optional(Type.Integer({ description: "How many. Default: 1", minimum: 1, maximum: 4 })),
    }),
  },
  xai_edit_image: {
    label: "xAI image edit",
    description: "Makes a new image from up to three others, and saves it. Each call is billed.",
    price: "$0.04 to $0.08 + $0.01 an input",
    parameters: Type.Object({
      prompt: needed("The change. With several images, name them <IMAGE_0>, <IMAGE_1> and <IMAGE_2>"),
      image: Type.Array(picture, { minItems: 1, maxItems: 3 }),
      aspect_ratio: Type.Optional(oneOf(RATIOS, "Default: that of the input")),
    }),
  },
  xai_image_to_video: {
    label: "xAI video",
    description:
      "Animates an image, and saves the video. It takes minutes and is billed by the second. The same call again resumes an interrupted job at no cost.",
    price: "$0.08 to $0.14 a second",
    parameters: Type.Object({
      image: picture,
      prompt: optional("The motion"),
      duration: Type.Optional(Type.Integer({ enum: [6, 10], description: "Seconds. Default: 6" })),
      resolution: Type.Optional(oneOf(["480p", "720p"], "Default: 480p")),
    }),
  },
  xai_text_to_speech: {
    label: "xAI speech",
    description: "Speaks a text, and saves the audio. Each character is billed.",
    price: "$0.015 for 1,000 characters",
    parameters: Type.Object({
      text: Type.String({ description: "What to say", minLength: 1, maxLength: 15_000 }),
      voice: optional("Such as eve, ara, leo, rex or sal. Default: eve"),
      language: optional("A BCP-47 code, such as en or pt-BR. Default: auto"),
      format: Type.Optional(oneOf(["mp3", "wav", "pcm", "mulaw", "alaw"], "Default: mp3")),
    }),
  },
  xai_transcribe_audio: {
    label: "xAI transcription",
    description: "Gives the text that is spoken in an audio file. It is billed by the audio's length.",
    price: "$0.10 an hour of audio",
    parameters: Type.Object({
      path: needed(`A ${AUDIO_FORMATS} file in the workspace`),
      language: optional("A language code, such as en. With it, numbers and amounts are written in digits"),
    }),
  },
};

export type ToolName = keyof typeof TOOLS;
export type Arguments<Name extends ToolName> = Static<(typeof TOOLS)[Name]["parameters"]>;
export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];

/** Its name in `/xai-tools`. The tool itself has a prefix, since other extensions have a `web_search` too. */
export function targetOf(name: ToolName): string {
  return name === "xai_web_search" ? "web_search" : name;
}

/** By its own name, with or without the prefix, or by its toolset's. */
export function toolNamed(typed: string): ToolName | undefined {
  const target = typed
    .trim()
    .toLowerCase()
    .replace(/^xai\./, "")
    .replace("xai_grok_web_search", "web_search");
  return TOOL_NAMES.find((name) => name === target || name === `xai_${target}`);
}
