import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { MP4, PNG, reply } from "@pi-consort/testkit/fake-xai";
import { responseTo, streamEvents } from "@pi-consort/testkit/fake-xai-responses";
import { expect, it } from "vitest";
import { TOOL_NAMES } from "../src/tools/definitions.ts";
import { SEARCH, withTools, withToolsInProcess } from "./helpers.ts";

const call = (name, args) => ({ tool: `xai_${name}`, args });
const CAT = { path: "cat.png" };
const DATA_URL = `data:image/png;base64,${PNG.toString("base64")}`;
const VIDEO = call("image_to_video", { image: CAT, prompt: "purr" });

it("sends each text tool's request as xAI takes it, and returns citations, usage and progress", async () => {
  const { pi, paid } = await withTools(TOOL_NAMES.join(" "));
  const cases = [
    [
      call("web_search", { query: "q", allowed_domains: ["https://a.org/x"] }),
      { tools: [{ type: "web_search", allowed_domains: ["a.org"] }], max_turns: 4, store: false },
      /Sources:\n- https:\/\/example.org\/tides$/,
    ],
    [
      call("x_search", { query: "q", count: 3, since: "2026-12-31", until: "2026-12-31", excluded_x_handles: ["@a"] }),
      {
        tools: [{ type: "x_search", excluded_x_handles: ["a"], from_date: "2026-12-31", to_date: "2027-01-01" }],
        instructions: expect.stringContaining("3 posts"),
      },
      /Sources/,
    ],
    [
      call("generate_text", {
        prompt: "p",
        model: "grok-latest",
        reasoning_effort: "low",
        response_format: "json",
        previous_response_id: "r",
      }),
      {
        model: "grok-4.3",
        reasoning: { effort: "low" },
        text: { format: { type: "json_object" } },
        previous_response_id: "r",
        store: true,
      },
      /Response id: resp-1/,
    ],
    [
      call("multi_agent", { query: "q", num_agents: 16 }),
      { model: "grok-4.20-multi-agent", reasoning: { effort: "high" }, max_turns: 8 },
      /Sources/,
    ],
    [call("deep_research", { topic: "t", depth: "high" }), { max_turns: 16 }, /Sources/],
    [
      call("code_execution", { code: "print(42)" }),
      { tools: [{ type: "code_interpreter" }], max_turns: 4 },
      /Output:\n42/,
    ],
    [
      call("critique", { content: "c", tone: "blunt" }),
      { instructions: expect.stringContaining("blunt") },
      /fake answer/,
    ],
    [
      call("analyze_image", { image: "cat.png" }),
      { input: [{ content: [{ image_url: DATA_URL }, {}] }] },
      /fake answer/,
    ],
  ];
  for (const [made, body, text] of cases) {
    const [result] = await pi.call(made);
    expect(paid().at(-1).body).toMatchObject(body);
    expect(result).toMatchObject({
      isError: false,
      text: expect.stringMatching(text),
      usage: { input: 80, cacheRead: 20, output: 10, cost: { total: 0.0052 } },
    });
  }
  const updates = pi.frames.filter(({ type }) => type === "tool_execution_update");
  expect(JSON.stringify(updates)).toMatch(/Searching the web[^]*The Moon[^]*Searching X[^]*Running Python/);
  const names = await pi.offered();
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(13);
});

it("refuses bad filters and input files before it pays", async () => {
  const { pi, paid, sandbox } = await withToolsInProcess("web_search xai_x_search xai_analyze_image");
  symlinkSync(sandbox.write("outside.png", PNG), join(sandbox.cwd, "link.png"));
  sandbox.write("project/text.png", "no image");
  sandbox.write("project/huge.png", Buffer.concat([PNG, Buffer.alloc(10 << 20)]));
  const images = ["link.png", "../outside.png", "text.png", "huge.png", "gone.png", "data:image/png;base64,AAAA"];
  const results = await pi.call(
    call("web_search", { query: "q", allowed_domains: ["a"], excluded_domains: ["b"] }),
    call("x_search", { query: "q", since: "2026-02-30" }),
    ...images.map((image) => call("analyze_image", { image })),
  );
  const reasons = [/not both/, /real date/, /outside/, /outside/, /not a PNG/, /10 MiB/, /no file/, /not a PNG/];
  expect(results).toMatchObject(reasons.map((reason) => ({ isError: true, text: expect.stringMatching(reason) })));
  expect(paid()).toEqual([]);
});

it("truncates a long answer, and keeps its sources and the whole of it", async () => {
  const { pi, fake } = await withToolsInProcess("web_search");
  const whole = responseTo({ tools: [{ type: "web_search" }] });
  whole.output[1].content[0].text = `\x1b[2J${"line\n".repeat(5000)}end`;
  fake.overrides.push(["tool", streamEvents(whole)]);
  const [{ text }] = await pi.call(SEARCH);
  expect(text).toMatch(/^(line\n){2000}\n\[Truncated.*]\n\nSources:/);
  expect(readFileSync(/are in (.*)]/.exec(text)[1], "utf8")).toMatch(/end$/);
});

it("saves and shows images, takes them to the API on the proxy route, and downloads without the token", async () => {
  const { pi, fake, callsTo } = await withToolsInProcess("xai_generate_image xai_edit_image", {
    config: { route: "proxy" },
  });
  const [made] = await pi.call(call("generate_image", { prompt: "cat", n: 2 }));
  expect(made.content.map(({ type }) => type)).toEqual(["text", "image", "image"]);
  expect([readFileSync(made.details.files[1]), made.usage.cost.total]).toEqual([PNG, 0.04]);
  fake.overrides.push([
    "/edits",
    reply(200, { data: [{ url: `${fake.url}/files/a.png` }, { url: "file:///nothing" }] }),
  ]);
  const [edited] = await pi.call(
    call("edit_image", { prompt: "hat", image: [CAT, { data_url: DATA_URL }], aspect_ratio: "1:1" }),
  );
  expect(edited.text).toMatch(/^Saved .*\.png\n.*not followed/);
  expect(callsTo("/api/v1/images/edits")[0].body).toMatchObject({
    images: [{ url: DATA_URL }, { url: DATA_URL }],
    aspect_ratio: "1:1",
  });
  expect(callsTo("a.png")[0].headers.authorization).toBeUndefined();
});

it("stops a search on cancel", async () => {
  const { pi, fake, paid } = await withTools("web_search");
  const closed = Promise.withResolvers();
  fake.overrides.push(["tool", (response) => response.on("close", closed.resolve)]);
  const running = pi.call(SEARCH);
  await expect.poll(paid).toHaveLength(1);
  await pi.send({ type: "abort" });
  await closed.promise;
  expect(await running).toMatchObject([{ isError: true, text: expect.stringMatching(/^Cancelled/) }]);
});

it.each(["the same call", "/xai-tools videos"])("a video job survives a cancel and a restart, for %s", async (how) => {
  const { pi, fake, start, callsTo } = await withTools("xai_image_to_video");
  fake.videoReady = false;
  const running = pi.call(VIDEO);
  await pi.waitFor((frame) => JSON.stringify(frame).includes("40%"));
  await pi.send({ type: "abort" });
  expect((await running)[0].text).toMatch(/job is kept/);
  await pi.stop();
  fake.videoReady = true;
  const next = await start();
  expect(next.notices).toEqual([expect.stringMatching(/video.*waiting/)]);
  await next.prompt(how.startsWith("/") ? how : "/xai-tools enable xai_image_to_video");
  const path = how.startsWith("/") ? next.notices.at(-1) : (await next.call(VIDEO))[0].details.files[0];
  expect([readFileSync(path), callsTo("/videos/generations").length]).toEqual([MP4, 1]);
  expect(callsTo("a.mp4")[0].headers.authorization).toBeUndefined();
  await next.prompt("/xai-tools videos");
  expect(next.displayed.at(-1)).toBe("No video is waiting.");
});

it("keeps a video job through a lasting fault, and a like call in the same batch collects it", async () => {
  const { pi, fake, callsTo } = await withToolsInProcess("xai_image_to_video,");
  fake.overrides.push(["/job-1", reply(403, { error: "Not now" })]);
  expect(await pi.call(VIDEO, VIDEO)).toMatchObject([
    { text: expect.stringMatching(/job is kept.*delete/) },
    { isError: false },
  ]);
  expect(callsTo("/videos/generations")).toHaveLength(1);
});
