// Words calls for the page. Pi's own tools are worded at once, and a module's when its frame has answered.
import { isRecord } from "@pi-consort/session-model/record";
import { shortLine } from "@pi-consort/session-model/text";
import { LIMITS } from "@pi-consort/call-wording/describer";
import { createToolCallRegistry, type ToolCallRegistry } from "@pi-consort/call-wording/registry";
import type { Call, Description, Kind } from "@pi-consort/call-wording/types";
import type { Server } from "../connection/server.ts";
import { type Listings, Sandbox } from "./sandbox.ts";

const MAX_ICON_PATH = 10_000;

interface Question {
  id: number;
  /** An earlier answer stands until the next one comes, so that no line flickers. */
  isAsked: boolean;
  line?: Description;
  kind?: unknown;
}

function readLine(line: unknown): Description | undefined {
  const { label, subject, icon, iconPath } = isRecord(line) ? line : {};
  if (typeof label !== "string" || typeof subject !== "string") return undefined;
  return {
    label: shortLine(label, LIMITS.label),
    subject: shortLine(subject, LIMITS.subject),
    icon: typeof icon === "string" ? shortLine(icon, LIMITS.label) : undefined,
    iconPath: typeof iconPath === "string" ? iconPath.slice(0, MAX_ICON_PATH) : undefined,
  };
}

class Wording {
  /** Goes up whenever calls should be drawn again. */
  version = 0;
  onChange: (() => void) | undefined;
  private readonly builtIn = createToolCallRegistry();
  /** Holds the frame's summaries, and checks them as it would a module's own. The frame reports the errors. */
  private readonly summaries = createToolCallRegistry({ onError: () => undefined });
  private readonly sandbox = new Sandbox((message) => this.receive(message));
  private readonly questions = new Map<string, Question>();
  private readonly questionsById: Question[] = [];
  private unsent: [number, Call][] = [];
  private tools: string[] = [];

  readonly summarize: ToolCallRegistry["summarize"] = (steps) => this.summaries.summarize(steps);

  describe(call: Call): Description {
    return this.ask(call)?.line ?? this.builtIn.describe(call);
  }

  follow(server: Server, listings: Listings): void {
    const hadTools = this.tools.length > 0;
    this.tools = listings.flatMap(({ tools = [] }) => tools);
    if (hadTools || this.tools.length > 0) this.redraw();
    void this.sandbox.load(server, listings);
  }

  /** The frame hears only of calls to the modules' own tools. */
  private ask({ name, args, streaming }: Call): Question | undefined {
    if (streaming || !this.tools.includes(name)) return undefined;
    const key = JSON.stringify([name, args ?? {}]);
    const question = this.questions.get(key) ?? { id: this.questions.size, isAsked: false };
    this.questions.set(key, (this.questionsById[question.id] = question));
    if (!question.isAsked && this.unsent.push([question.id, { name, args }]) === 1)
      queueMicrotask(() => this.sandbox.send({ questions: this.unsent.splice(0) }));
    question.isAsked = true;
    return question;
  }

  private receive(message: unknown): void {
    if (message === "changed") for (const question of this.questionsById) question.isAsked = false;
    const answers: unknown[] = isRecord(message) && Array.isArray(message.answers) ? message.answers : [];
    for (const [id, answer] of answers.filter((one): one is unknown[] => Array.isArray(one))) {
      const question = typeof id === "number" && this.questionsById[id];
      if (question && isRecord(answer)) [question.line, question.kind] = [readLine(answer.line), answer.kind];
    }
    this.redraw();
  }

  private redraw(): void {
    // Afresh, since a registry remembers what it was told about large arguments.
    const { pocket } = this.summaries.openModule({ name: "frame", tools: this.tools });
    for (const name of this.tools)
      pocket.toolCall({ tool: name, label: () => name, summary: (args) => this.ask({ name, args })?.kind as Kind });
    this.version++;
    this.onChange?.();
  }
}

export const wording = new Wording();
