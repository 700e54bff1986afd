import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { MP3, reply, WAV } from "@pi-consort/testkit/fake-xai";
import { expect, it } from "vitest";
import { withToolsInProcess } from "./helpers.ts";

const speak = (args) => ({ tool: "xai_text_to_speech", args });
const transcribe = (path, language) => ({ tool: "xai_transcribe_audio", args: { path, language } });

it("saves speech, from the API on the proxy route too, and keeps audio that breaks off", async () => {
  const { pi, fake, callsTo } = await withToolsInProcess("text_to_speech", { config: { route: "proxy" } });
  const [plain] = await pi.call(speak({ text: "🌊".repeat(1000) }));
  expect([plain.text, readFileSync(plain.details.files[0])]).toEqual([expect.stringMatching(/^Saved .*\.mp3$/), MP3]);
  expect(plain.usage.cost.total).toBeCloseTo(0.015, 6);
  const [chosen] = await pi.call(speak({ text: "Olá", voice: "ara", language: "pt-BR", format: "wav" }));
  expect([chosen.text, readFileSync(chosen.details.files[0])]).toEqual([expect.stringMatching(/\.wav$/), WAV]);
  expect(callsTo("/api/v1/tts").map(({ body }) => body)).toMatchObject([
    { voice_id: "eve", language: "auto", output_format: { codec: "mp3" } },
    { text: "Olá", voice_id: "ara", language: "pt-BR", output_format: { codec: "wav" } },
  ]);

  fake.overrides.push(["/tts", (response) => response.write(MP3, () => response.socket.end())]);
  const [cut] = await pi.call(speak({ text: "Hi" }));
  expect([cut.isError, cut.text, cut.usage.cost.total > 0]).toEqual([true, expect.stringMatching(/broke off/), true]);
  expect(readFileSync(cut.details.files[0])).toEqual(MP3);
});

it("transcribes a file whatever its name, also with a stale token, and when it is silent or long", async () => {
  const { pi, fake, sandbox, callsTo } = await withToolsInProcess("transcribe_audio");
  sandbox.write("project/memo.dat", MP3);
  fake.overrides.push(["/stt", reply(401, { error: "Expired" })]);
  const [heard] = await pi.call(transcribe("@memo.dat", "en"));
  expect([heard.text, callsTo("/stt").at(-1).body]).toEqual([
    "The tide is in at 6.",
    { language: "en", format: "true", file: MP3 },
  ]);
  expect(heard.usage.cost.total).toBeCloseTo(0.001, 6);

  fake.overrides.push(["/stt", reply(200, { text: "", duration: 1 })]);
  expect(await pi.call(transcribe("memo.dat", "auto"))).toMatchObject([
    { isError: false, text: expect.stringMatching(/no speech/) },
  ]);
  expect(callsTo("/stt").at(-1).body).toEqual({ file: MP3 });
  fake.overrides.push(["/stt", reply(200, { text: `${"word ".repeat(20_000)}end`, duration: 9000 })]);
  const [{ text }] = await pi.call(transcribe("memo.dat"));
  expect(readFileSync(/are in (.*)]/.exec(text)[1], "utf8")).toMatch(/end$/);
});

it("transcribes a browser's recording, and the sound of a video", async () => {
  const { pi, sandbox } = await withToolsInProcess("transcribe_audio");
  const headers = {
    "a.webm": "\x1a\x45\xdf\xa3\x87\x42\x82\x84webm",
    "a.avi": "RIFF\0\0\0\0AVI LIST",
    "a.mov": "\0\0\0\x14ftypqt  \0\0\0\0qt  ",
  };
  for (const [name, header] of Object.entries(headers)) sandbox.write(`project/${name}`, Buffer.from(header, "latin1"));
  const results = await pi.call(...Object.keys(headers).map((name) => transcribe(name)));
  expect(results.map(({ text }) => text)).toEqual(Array(3).fill("The tide is in at six."));
});

it("refuses bad input before it is sent", async () => {
  const { pi, sandbox, callsTo } = await withToolsInProcess("text_to_speech transcribe_audio");
  symlinkSync(sandbox.write("outside.wav", WAV), join(sandbox.cwd, "link.wav"));
  sandbox.write("project/text.mp3", "no audio");
  sandbox.write("project/empty.wav", "");
  truncateSync(sandbox.write("project/huge.wav", WAV), 500e6 + 1);
  const cases = [
    [transcribe("link.wav"), /outside/],
    [transcribe("../outside.wav"), /outside/],
    [transcribe("text.mp3"), /not audio/],
    [transcribe("empty.wav"), /not audio/],
    [transcribe("cat.png"), /not audio/],
    [transcribe("huge.wav"), /500 MB/],
    [transcribe("gone.wav"), /no file/],
    [transcribe("."), /not a file/],
    [speak({ text: " " }), /blank/],
    [speak({ text: "a".repeat(15_001) }), /15000/],
  ];
  const results = await pi.call(...cases.map(([call]) => call));
  expect(results).toMatchObject(cases.map(([, why]) => ({ isError: true, text: expect.stringMatching(why) })));
  expect([...callsTo("/stt"), ...callsTo("/tts")]).toEqual([]);
});
