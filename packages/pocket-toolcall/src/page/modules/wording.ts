// Words calls for the page. Pi's own tools are worded at once, and a module's when its frame has answered.
import { isRecord } from "@pi-consort/session-model/record";
import { shortLine } from "@pi-consort/session-model/text";
import { LIMITS } from "@pi-consort/call-wording/describer";
import { createToolCallRegistry, type ToolCallRegistry } from "@pi-consort/call-wording/registry";
import type { Call, Description, Kind } from "@pi-consort/call-wording/types";
import type { Server } from "../connection/follow.ts";
import type { Update } from "../../protocol/transcript.ts";
import type { ModuleSource, ToFrame } from "./messages.ts";

const MAX_ICON_PATH = 10_000;

interface Question {
  id: number;
  /** An earlier answer stands until the next one comes, so that no line flickers. */
  isAsked: boolean;
  line?: Description;
  kind?: unknown;
}

type Listings = NonNullable<Update["modules"]>;

/** Pi's answer for a file that it can't read. Any other refusal passes, so it is tried again. */
const UNREADABLE = 500;

/** A frame may always send itself to another address, unless its page forbids that. */
function forbidFrameRequests(): void {
  const policy = { httpEquiv: "Content-Security-Policy", content: "frame-src 'none'" };
  document.head.append(Object.assign(document.createElement("meta"), policy));
}

/** The page's end of the frame in which pocket modules run. */
class Sandbox {
  private frame: HTMLIFrameElement | undefined;
  private isReady = false;
  private listings: Listings = [];
  private modules: ModuleSource[] = [];

  /** `onMessage` gets whatever a module cares to send. */
  constructor(onMessage: (message: unknown) => void) {
    addEventListener("message", ({ source, data }) => {
      if (!source || source !== this.frame?.contentWindow) return;
      if (this.isReady) return onMessage(data);
      this.isReady = true;
      forbidFrameRequests();
      this.send({ modules: this.modules });
    });
  }

  /** Call it for each new connection too, which makes up for what the last one failed to load. */
  async load(server: Server, listings: Listings): Promise<void> {
    this.listings = listings;
    const modules = await Promise.all(listings.map((listing) => this.fetchSource(server, listing).catch(() => [])));
    if (this.listings !== listings) return;
    this.modules = modules.flat();
    if (this.isReady) this.send({ modules: this.modules });
    else if (this.modules.length > 0) this.startFrame();
  }

  send(message: ToFrame): void {
    // An opaque origin has no name to give here.
    if (this.isReady) this.frame?.contentWindow?.postMessage(message, "*");
  }

  private async fetchSource(server: Server, listing: Listings[number]): Promise<ModuleSource[]> {
    const known = this.modules.find(({ url }) => url === listing.url);
    if (known) return [{ ...listing, source: known.source }];
    const response = await server.request(listing.url);
    if (response.ok) return [{ ...listing, source: await response.text() }];
    return response.status === UNREADABLE ? [listing] : [];
  }

  private startFrame(): void {
    this.frame?.remove();
    this.frame = Object.assign(document.createElement("iframe"), { hidden: true, title: "Pocket modules" });
    this.frame.setAttribute("sandbox", "allow-scripts");
    this.frame.src = "modules.html";
    document.body.append(this.frame);
  }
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
