import { existsSync, readFileSync, utimesSync } from "node:fs";
import { MP4, PNG, reply } from "@pi-consort/testkit/fake-xai";
import { responseTo, streamEvents } from "@pi-consort/testkit/fake-xai-responses";
import { expect, it } from "vitest";
import { SEARCH, withToolsInProcess } from "./helpers.ts";

const VIDEO = { tool: "xai_image_to_video", args: { image: { path: "cat.png" } } };
const IMAGE = { tool: "xai_generate_image", args: { prompt: "cat" } };
const MODERATED = { code: "imagine:content-moderated", error: "Rejected by content moderation." };
const reset = (response) => response.destroy();
const final = (status, body) => reply(status, body, { "x-should-retry": "false" });

it.each([
  ["an empty 202", [(response) => response.writeHead(202).end()]],
  ["a job that is not known yet", [reply(404, {})]],
  ["passing faults", [final(503, {}), final(429, {}), reply(404, "<html>Not found</html>"), reset]],
])("goes on waiting for a video after %s", async (_name, answers) => {
  const { pi, fake, callsTo } = await withToolsInProcess("image_to_video");
  fake.overrides.push(...answers.map((answer) => ["/job-1", answer]));
  const [made] = await pi.call(VIDEO);
  expect(made).toMatchObject({ isError: false, usage: { cost: { total: 0.48 } } });
  expect([readFileSync(made.details.files[0]), callsTo("/videos/generations").length]).toEqual([MP4, 1]);
});

it("ends a job that is over, says why, and counts what it cost", async () => {
  const { pi, fake } = await withToolsInProcess("image_to_video");
  const endings = [
    [reply(400, { ...MODERATED, error: "No." }), /moderation refused/, 0.48],
    [reply(400, { ...MODERATED, usage: { cost_in_usd_ticks: 53e8 } }), /moderation refused/, 0.53],
    [reply(200, { status: "done", video: { respect_moderation: false } }), /moderation refused/, 0.48],
    [reply(200, { status: "failed", error: { code: MODERATED.code, message: "No." } }), /moderation refused/, 0.48],
    [reply(200, { status: "failed", error: { code: "internal_error", message: "Broke." } }), /Broke/, 0],
    [reply(200, { status: "expired", usage: { cost_in_usd_ticks: 5e9 } }), /expired/, 0.5],
  ];
  for (const [answer, why, total] of endings) {
    fake.overrides.push(["/job-1", answer]);
    const text = expect.stringMatching(why);
    expect(await pi.call(VIDEO)).toMatchObject([{ isError: true, text, usage: { cost: { total } } }]);
    await pi.prompt("/xai-tools videos");
    expect(pi.displayed.at(-1)).toBe("No video is waiting.");
  }
});

it("counts a video once, whether the command collects it or its download fails first", async () => {
  const { pi, fake } = await withToolsInProcess("image_to_video");
  for (const [path, byTool, byCommand] of [
    ["/job-1", undefined, 0.48],
    ["a.mp4", 0.48, 0],
  ]) {
    fake.overrides.push([path, reply(403, {})]);
    const [kept] = await pi.call(VIDEO);
    expect([kept.text, kept.usage?.cost.total]).toEqual([expect.stringMatching(/job is kept/), byTool]);
    const before = await pi.cost();
    await pi.prompt("/xai-tools videos");
    expect(pi.displayed.at(-1)).toBe("Saved 1 of 1 video.");
    expect((await pi.cost()) - before).toBeCloseTo(byCommand, 6);
  }
});

it("counts a video that is refused as it starts, and gives up a day-old one whose link is dead", async () => {
  const { pi, fake } = await withToolsInProcess("image_to_video");
  fake.overrides.push(
    ["/videos/generations", reply(400, MODERATED)],
    ["a.mp4", reply(403, {})],
    ["a.mp4", reply(403, {})],
  );
  expect(await pi.call(VIDEO)).toMatchObject([
    { text: expect.stringMatching(/moderation refused/), usage: { cost: { total: 0.48 } } },
  ]);
  const [, jobFile] = /delete (\S+)$/.exec((await pi.call(VIDEO))[0].text);
  utimesSync(jobFile, 0, 0);
  const [last] = await pi.call(VIDEO);
  expect([last.text, last.usage, existsSync(jobFile)]).toEqual([expect.stringContaining("expired"), undefined, false]);
});

it("downloads again after a passing fault", async () => {
  const { pi, fake } = await withToolsInProcess("image_to_video generate_image");
  fake.overrides.push(
    ["/images/generations", reply(200, { data: [{ url: `${fake.url}/files/a.png` }] })],
    ["a.png", reply(503, {})],
    ["a.mp4", reset],
  );
  const results = await pi.call(IMAGE, VIDEO);
  expect(results.map(({ details }) => details.files?.map((path) => readFileSync(path)))).toEqual([[PNG], [MP4]]);
});

it("counts an image that moderation refuses", async () => {
  const { pi, fake } = await withToolsInProcess("generate_image");
  fake.overrides.push(["/images/generations", reply(400, MODERATED)]);
  expect(await pi.call(IMAGE)).toMatchObject([
    { isError: true, text: expect.stringMatching(/moderation refused/), usage: { cost: { total: 0.04 } } },
  ]);
});

it("keeps the text of an answer that breaks off", async () => {
  const { pi, fake, paid } = await withToolsInProcess("web_search");
  const event = JSON.stringify({ type: "response.output_text.delta", delta: "The Moon" });
  const half = (response) => response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${event}\n\n`);
  fake.overrides.push(["tool", half]);
  expect(await pi.call(SEARCH)).toMatchObject([
    { isError: true, text: expect.stringMatching(/broke off[^]*The Moon$/) },
  ]);
  expect(paid()).toHaveLength(1);
});

it("prices a reply that states no cost as the model that ran", async () => {
  const { pi, fake } = await withToolsInProcess("multi_agent generate_text");
  const agents = { tool: "xai_multi_agent", args: { query: "q" } };
  const text = { tool: "xai_generate_text", args: { prompt: "p" } };
  for (const [call, model, tokens, dollars] of [
    [agents, "grok-4.20-multi-agent-0309", 100_000, 0.375],
    [agents, "grok-4.20-multi-agent-0309", 400_000, 3],
    [text, "grok-4.3", 100_000, 0.375],
    [text, "a-name-that-no-catalog-has", 100_000, 0.8],
  ]) {
    const usage = { input_tokens: tokens, output_tokens: tokens };
    fake.overrides.push(["tool", streamEvents({ ...responseTo({ model }), usage })]);
    expect((await pi.call(call))[0].usage.cost.total, model).toBeCloseTo(dollars, 6);
  }
});

it("never sends a paid request again after an outage or a reset", async () => {
  const { pi, fake, sandbox, callsTo, paid } = await withToolsInProcess(
    "web_search generate_image image_to_video text_to_speech transcribe_audio",
  );
  sandbox.write("project/a.wav", "RIFF$\0\0\0WAVEfmt ");
  const paths = ["/images/generations", "/videos/generations", "/tts", "/stt"];
  const speak = { tool: "xai_text_to_speech", args: { text: "Hi" } };
  const transcribe = { tool: "xai_transcribe_audio", args: { path: "a.wav" } };
  for (const fault of [reply(503, {}), reset]) {
    fake.overrides.push(...["tool", ...paths].map((path) => [path, fault]));
    const results = await pi.call(SEARCH, IMAGE, VIDEO, speak, transcribe);
    expect(results.map(({ isError }) => isError)).toEqual(Array(5).fill(true));
  }
  expect([paid(), ...paths.map(callsTo)].map(({ length }) => length)).toEqual(Array(5).fill(2));
});
