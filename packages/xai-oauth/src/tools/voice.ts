import { openAsBlob } from "node:fs";
import { fileTypeFromBlob } from "file-type";
import { MIB } from "../api/bounded.ts";
import { Fault } from "../api/faults.ts";
import { numberOf } from "../api/json.ts";
import { type Call, paidRequest, type Result } from "./call.ts";
import { usageOf } from "./cost.ts";
import { type Arguments, AUDIO_FORMATS } from "./definitions.ts";
import { fitText, saveFile } from "./files.ts";
import { findWorkspaceFile } from "./workspace-file.ts";

const DOLLARS_A_CHARACTER = 15 / 1e6;
const DOLLARS_A_SECOND = 0.1 / 3600;
const BOUNDS = { timeoutMs: 30 * 60_000, maxBytes: 256 * MIB };
const MAX_AUDIO_BYTES = 500e6;
/** The containers that xAI reads, as file-type names them. */
const AUDIO_TYPES = "wav mp3 ogg oga opus flac aac mp4 m4a m4b mkv webm avi mov".split(" ");

/** The audio is paid for, so what came before a break or a stop is kept. */
async function receiveAudio(response: Response): Promise<{ audio: Buffer; complete: boolean }> {
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of response.body ?? []) chunks.push(chunk as Uint8Array);
    return { audio: Buffer.concat(chunks), complete: true };
  } catch (error) {
    if (chunks.length === 0) throw error;
    return { audio: Buffer.concat(chunks), complete: false };
  }
}

export async function textToSpeech(call: Call, args: Arguments<"xai_text_to_speech">): Promise<Result> {
  const { text, voice, language, format = "mp3" } = args;
  call.progress("Making the speech…");
  const body = JSON.stringify({
    text,
    voice_id: voice?.trim() || "eve",
    language: language?.trim() || "auto",
    output_format: { codec: format },
  });
  const response = await call.client.send(call.media, "/tts", paidRequest(call, body, BOUNDS));
  call.usage = usageOf(undefined, { dollars: Array.from(text).length * DOLLARS_A_CHARACTER });
  const { audio, complete } = await receiveAudio(response);
  if (audio.length === 0 || response.headers.get("content-type")?.includes("json")) throw new Fault("malformed");
  const path = await saveFile(call.ctx, "speech", format, audio);
  const note = complete ? "" : "\nThe audio broke off, so this is only its start. A new call is billed again.";
  return { content: [{ type: "text", text: `Saved ${path}${note}` }], details: { files: [path] }, isError: !complete };
}

/** Judges the file by its content. Its own name is not sent. */
export async function openAudio(path: string, name: string): Promise<File> {
  const blob = await openAsBlob(path);
  const type = await fileTypeFromBlob(blob).catch(() => undefined);
  if (!type || !AUDIO_TYPES.includes(type.ext)) {
    throw new Error(`${name} is not audio that xAI reads: ${AUDIO_FORMATS}.`);
  }
  return new File([blob], `audio.${type.ext}`, { type: type.mime });
}

export async function requestTranscript(call: Call, audio: File, language = ""): Promise<string> {
  const form = new FormData();
  if (!/^(auto)?$/i.test(language)) {
    form.append("language", language);
    // This writes numbers and amounts as that language does. xAI refuses it without a language.
    form.append("format", "true");
  }
  // xAI ignores the fields that follow the file.
  form.append("file", audio);
  call.progress("Transcribing…");
  const reply = await call.client.json(call.media, "/stt", paidRequest(call, form, BOUNDS));
  call.usage = usageOf(reply.usage, { dollars: Math.max(0, numberOf(reply.duration) ?? 0) * DOLLARS_A_SECOND });
  if (typeof reply.text !== "string") throw new Fault("malformed");
  return reply.text;
}

export async function transcribeAudio(call: Call, args: Arguments<"xai_transcribe_audio">): Promise<Result> {
  const { realPath, name, size } = await findWorkspaceFile(call.ctx.cwd, args.path);
  if (size > MAX_AUDIO_BYTES) throw new Error(`${name} is over the limit of 500 MB. Split it, or compress it.`);
  const transcript = await requestTranscript(call, await openAudio(realPath, name), args.language?.trim());
  const text = transcript.trim() ? await fitText(call, "transcript", transcript) : "xAI heard no speech in the file.";
  return { content: [{ type: "text", text }], details: {} };
}
