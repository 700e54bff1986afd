// The tools that are one request to /responses.
import { quoted, shortLine } from "@pi-consort/session-model/text";
import type { Fields } from "../api/json.ts";
import type { Call, Result } from "./call.ts";
import type { Arguments } from "./definitions.ts";
import { imageUrlOf } from "./input-image.ts";
import { respond } from "./respond.ts";

const ROUNDS = { low: 4, medium: 8, high: 16 };
const BOTH_SEARCHES = [{ type: "web_search" }, { type: "x_search" }];
const MULTI_AGENT_MODEL = "grok-4.20-multi-agent";
const DAY_MS = 86_400_000;

const bareDomain = (domain: string): string => domain.trim().replace(/^\w+:\/\/|\/.*$/g, "");
const bareHandle = (handle: string): string => handle.trim().replace(/^@/, "");

function filter(kind: string, bare: (name: string) => string, allowed: string[] = [], excluded: string[] = []): Fields {
  if (allowed.length > 0 && excluded.length > 0) throw new Error(`Give allowed_${kind} or excluded_${kind}, not both.`);
  if ([...allowed, ...excluded].some((name) => bare(name) === "")) throw new Error(`One of the ${kind} is blank.`);
  if (allowed.length > 0) return { [`allowed_${kind}`]: allowed.map(bare) };
  return excluded.length > 0 ? { [`excluded_${kind}`]: excluded.map(bare) } : {};
}

function day(name: string, value: string | undefined, later = 0): string | undefined {
  if (!value) return undefined;
  const time = Date.parse(value);
  if (Number.isNaN(time) || new Date(time).toISOString().slice(0, 10) !== value) {
    throw new Error(`${name} must be a real date as YYYY-MM-DD, not ${quoted(shortLine(value, 40))}.`);
  }
  return value.startsWith("9999") ? value : new Date(time + later * DAY_MS).toISOString().slice(0, 10);
}

async function withImage({ ctx }: Call, text: string, image: string): Promise<Fields[]> {
  const content = [
    { type: "input_image", image_url: await imageUrlOf(ctx.cwd, image) },
    { type: "input_text", text },
  ];
  return [{ role: "user", content }];
}

export async function webSearch(call: Call, args: Arguments<"xai_web_search">): Promise<Result> {
  const domains = filter("domains", bareDomain, args.allowed_domains, args.excluded_domains);
  return respond(call, {
    instructions: "Search the web, then answer briefly from what you found, citing it.",
    input: args.query,
    tools: [{ type: "web_search", ...domains }],
    max_turns: ROUNDS.low,
  });
}

export async function xSearch(call: Call, args: Arguments<"xai_x_search">): Promise<Result> {
  const handles = filter("x_handles", bareHandle, args.allowed_x_handles, args.excluded_x_handles);
  // xAI's end is exclusive.
  const [from, to] = [day("since", args.since), day("until", args.until, 1)];
  if (from && to && from >= to) throw new Error("since must not be after until.");
  return respond(call, {
    instructions: `Search X, then report at most ${args.count ?? 5} posts, each with its author, date and link.`,
    input: args.query,
    tools: [{ type: "x_search", ...handles, from_date: from, to_date: to }],
    max_turns: ROUNDS.low,
  });
}

export async function generateText(call: Call, args: Arguments<"xai_generate_text">): Promise<Result> {
  return respond(call, {
    ...(args.model && { model: args.model }),
    input: args.image_url ? await withImage(call, args.prompt, args.image_url) : args.prompt,
    reasoning: args.reasoning_effort && { effort: args.reasoning_effort },
    text: args.response_format === "json" ? { format: { type: "json_object" } } : undefined,
    ...(args.previous_response_id && { previous_response_id: args.previous_response_id }),
    // Only a stored reply can be continued.
    store: true,
  });
}

export function multiAgent(call: Call, args: Arguments<"xai_multi_agent">): Promise<Result> {
  const many = args.num_agents ? args.num_agents === 16 : args.reasoning_effort === "high";
  return respond(call, {
    model: MULTI_AGENT_MODEL,
    input: args.query,
    reasoning: { effort: many ? "high" : "medium" },
    tools: BOTH_SEARCHES,
    max_turns: ROUNDS.medium,
  });
}

export function deepResearch(call: Call, { topic, depth = "medium" }: Arguments<"xai_deep_research">): Promise<Result> {
  return respond(call, {
    instructions: "Research this topic. Compare several sources, say where they disagree, and cite each claim.",
    input: topic,
    tools: BOTH_SEARCHES,
    max_turns: ROUNDS[depth],
  });
}

export function codeExecution(call: Call, { code }: Arguments<"xai_code_execution">): Promise<Result> {
  return respond(call, {
    instructions: "Run this Python code unchanged, and report its output or its error.",
    input: code,
    tools: [{ type: "code_interpreter" }],
    include: ["code_interpreter_call.outputs"],
    max_turns: ROUNDS.low,
  });
}

export function critique(call: Call, { content, aspect, tone }: Arguments<"xai_critique">): Promise<Result> {
  const instructions = [
    "Critique the user's text. Put the worst problems first, each with a remedy.",
    aspect && `Focus: ${aspect}`,
    tone && `Tone: ${tone}`,
  ];
  return respond(call, { instructions: instructions.filter(Boolean).join("\n"), input: content });
}

export async function analyzeImage(call: Call, { image, question }: Arguments<"xai_analyze_image">): Promise<Result> {
  return respond(call, { input: await withImage(call, question ?? "Describe this image in detail.", image) });
}
