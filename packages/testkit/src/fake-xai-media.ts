// The fake xAI's video jobs, voice, and lists of media models.
import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import type { Body } from "./fake-xai-responses.ts";

type Answer = (response: ServerResponse) => void;

export const MP3 = Buffer.concat([Buffer.from([0xff, 0xfb, 0x90, 0x00]), Buffer.alloc(413)]);
export const WAV = Buffer.from("RIFF\x24\0\0\0WAVEfmt not real sound");

const json =
  (status: number, body: object): Answer =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
const invalid = (error: string): Answer => json(400, { code: "invalid-argument", error });

/** A multipart form's fields, with a file as its bytes. Like xAI, it reads nothing after the file. */
export async function readMultipart(raw: Buffer, headers: IncomingHttpHeaders): Promise<Body> {
  const received = new Response(new Uint8Array(raw), { headers: { "content-type": headers["content-type"] ?? "" } });
  const body: Body = {};
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The warning is for servers with large uploads.
  for (const [name, value] of await received.formData()) {
    body[name] = typeof value === "string" ? value : Buffer.from(await value.arrayBuffer());
    if (name === "file") break;
  }
  return body;
}

function speak({ text, language, output_format: format }: Body): Answer {
  if (typeof text !== "string" || !language) return invalid("text and language are required");
  const wav = (format as Body | undefined)?.codec === "wav";
  return (response) =>
    response.writeHead(200, { "content-type": wav ? "audio/wav" : "audio/mpeg" }).end(wav ? WAV : MP3);
}

function transcribe({ file, language, format }: Body): Answer {
  if (!Buffer.isBuffer(file)) return invalid("file is required");
  if (format === "true" && !language) return invalid("format requires language");
  return json(200, { text: `The tide is in at ${format === "true" ? "6" : "six"}.`, language: "en", duration: 36 });
}

/** Undefined for a path that is not one of these. */
export function mediaAnswer(path: string, body: Body, fake: { url: string; videoReady: boolean }): Answer | undefined {
  const video = { url: `${fake.url}/files/a.mp4`, duration: 6, respect_moderation: true };
  const answers: Record<string, Answer> = {
    "/api/v1/image-generation-models": json(200, { models: [{ id: "grok-imagine-image-2.0" }] }),
    "/api/v1/video-generation-models": json(200, { models: [{ id: "grok-imagine-video-1.5" }] }),
    "/api/v1/videos/generations": json(200, { request_id: "job-1" }),
    "/api/v1/videos/job-1": fake.videoReady
      ? json(200, { status: "done", video })
      : json(202, { status: "pending", progress: 40 }),
    "/api/v1/tts/voices": json(200, { voices: [{ voice_id: "eve" }, { voice_id: "ara" }] }),
    "/api/v1/tts": speak(body),
    "/api/v1/stt": transcribe(body),
  };
  return answers[path];
}
