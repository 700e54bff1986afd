import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { Ajv2020 } from "ajv/dist/2020.js";
import { type LaunchOptions, NODE_FLAGS, prepareLaunch } from "./launch.ts";
import { REPO_ROOT } from "./paths.ts";
import type { ScriptedModel } from "./model.ts";
import type { Sandbox } from "./sandbox.ts";
import { IS_WINDOWS } from "./system.ts";

export const ACP_BIN = join(REPO_ROOT, "packages/acp/dist/bin/main.js");
export const EVERY_CAPABILITY = { elicitation: { form: {} }, session: { notices: {} }, auth: { terminal: true } };

interface Frame {
  id?: number | string | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: unknown;
}

interface Schema {
  $defs: Record<string, { "x-method"?: string }>;
}

const loadSchema = (file: string): Schema =>
  createRequire(import.meta.url)(`@agentclientprotocol/sdk/schema/v1/${file}`) as Schema;
const schemas = { stable: loadSchema("schema.json"), unstable: loadSchema("schema.unstable.json") };
const ajv = new Ajv2020({ strict: false, validateFormats: false });
for (const [key, { $defs }] of Object.entries(schemas)) ajv.addSchema({ $defs }, key);

/** Throws for the first of an agent's frames that the protocol's schema rejects. The client's say what a reply is to. */
export function checkFrames(fromAgent: Frame[], fromClient: Frame[]): void {
  const asked = new Map(fromClient.filter(({ method }) => method).map(({ id, method }) => [id, method]));
  for (const frame of fromAgent) {
    const method = frame.method ?? asked.get(frame.id);
    const matches = ([name, type]: [string, { "x-method"?: string }]): boolean =>
      type["x-method"] === method && name.endsWith("Response") === !frame.method;
    const extension = method?.startsWith("_") && !frame.method ? "ExtResponse" : undefined;
    const key = method === "session/fork" ? "unstable" : "stable";
    const name = frame.error ? "Error" : (Object.entries(schemas[key].$defs).find(matches)?.[0] ?? extension);
    if (ajv.validate(`${key}#/$defs/${name}`, frame.error ?? frame.params ?? frame.result)) continue;
    throw new Error(`Not a valid ${name}: ${JSON.stringify(frame).slice(0, 1000)}\n${ajv.errorsText().slice(0, 500)}`);
  }
}

/** The SDK's client on the built bridge. The sandbox's end fails if the bridge wrote a frame that the schema rejects. */
export class Editor {
  readonly agent: acp.ClientContext;
  readonly child: ChildProcessWithoutNullStreams;
  readonly forms: acp.CreateElicitationRequest[] = [];
  readonly permissions: acp.RequestPermissionRequest[] = [];
  readonly updates: acp.SessionUpdate[] = [];
  stderr = "";
  onForm: (form: acp.CreateElicitationRequest) => acp.MaybePromise<acp.CreateElicitationResponse> = () => ({
    action: "cancel",
  });
  onPermission: (request: acp.RequestPermissionRequest) => string | Promise<string> = () => "no";
  /** The unsaved texts, by path. Any other file is read from the disk, and a write saves. */
  readonly buffers = new Map<string, string>();
  readonly writes: string[] = [];
  private readonly chunks: Buffer[] = [];
  private readonly requests: Frame[] = [];

  constructor(command: string[], cwd: string, env: Record<string, string>) {
    this.child = spawn(process.execPath, [...NODE_FLAGS, ...command], { cwd, env });
    const { stdin, stdout, stderr } = this.child;
    stdin.on("error", () => undefined);
    stderr.setEncoding("utf8").on("data", (text: string) => (this.stderr += text));
    const input = new ReadableStream<Uint8Array>({
      start: (controller) =>
        void stdout
          .on("end", () => controller.close())
          .on("data", (chunk: Buffer) => {
            this.chunks.push(chunk);
            controller.enqueue(chunk);
          }),
    });
    const { readable, writable } = acp.ndJsonStream(Writable.toWeb(stdin) as WritableStream<Uint8Array>, input);
    const writer = writable.getWriter();
    const write = (message: acp.AnyMessage): Promise<void> => {
      if ("method" in message && "id" in message) this.requests.push({ id: message.id, method: message.method });
      return writer.write(message);
    };
    this.agent = acp
      .client({ name: "test" })
      .onNotification("session/update", ({ params }) => void this.updates.push(params.update))
      .onRequest("elicitation/create", ({ params }) => {
        this.forms.push(params);
        return this.onForm(params);
      })
      .onRequest("session/request_permission", async ({ params }) => {
        this.permissions.push(params);
        return { outcome: { outcome: "selected", optionId: await this.onPermission(params) } };
      })
      .onRequest("fs/read_text_file", ({ params: { path } }) => ({
        content: this.buffers.get(path) ?? readFileSync(path, "utf8").replaceAll("\r\n", "\n"),
      }))
      .onRequest("fs/write_text_file", ({ params: { path, content } }) => {
        // As in Zed, a file keeps its line endings.
        const hasCrlf = existsSync(path) && readFileSync(path, "utf8").includes("\r\n");
        writeFileSync(path, hasCrlf ? content.replaceAll("\n", "\r\n") : content);
        this.buffers.delete(path);
        this.writes.push(path);
        return {};
      })
      .connect({ readable, writable: new WritableStream({ write }) }).agent;
  }

  get raw(): string {
    return Buffer.concat(this.chunks).toString();
  }

  get frames(): Frame[] {
    return this.raw
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Frame);
  }

  /** Sends a prompt, and returns how it ended with the updates and messages that came meanwhile. */
  async prompt(
    sessionId: string,
    prompt: string | acp.ContentBlock[],
  ): Promise<{ stopReason: string; updates: acp.SessionUpdate[]; said: string[] }> {
    const from = this.updates.length;
    const blocks = typeof prompt === "string" ? [{ type: "text" as const, text: prompt }] : prompt;
    const { stopReason } = await this.agent.request("session/prompt", { sessionId, prompt: blocks });
    await new Promise(setImmediate);
    const updates = this.updates.slice(from);
    const messages = new Map<unknown, string>();
    for (const update of updates) {
      if (update.sessionUpdate !== "agent_message_chunk" || update.content.type !== "text") continue;
      messages.set(update.messageId, (messages.get(update.messageId) ?? "") + update.content.text);
    }
    return { stopReason, updates, said: [...messages.values()].map((text) => text.replace(/\n\n$/, "")) };
  }

  async stop(): Promise<void> {
    if (this.child.exitCode === null && this.child.signalCode === null) {
      this.child.stdin.end();
      await once(this.child, "exit");
    }
    checkFrames(this.frames, this.requests);
  }
}

export interface EditorOptions extends LaunchOptions {
  /** Default: forms, notices and terminal sign-in. */
  capabilities?: acp.ClientCapabilities;
  clientName?: string;
  /** Default: true. Otherwise the bridge takes a message straight after a question for one that was queued. */
  answersAtOnce?: boolean;
  bridgeArgs?: string[];
  bin?: string;
}

/** The bridge passes no flags to Node, so a script does. */
function withNodeFlags(sandbox: Sandbox): string {
  if (IS_WINDOWS || NODE_FLAGS.length === 0) return sandbox.piCli;
  const words = [process.execPath, ...NODE_FLAGS, sandbox.piCli].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  const path = join(mkdtempSync(join(sandbox.root, ".launcher-")), "pi");
  writeFileSync(path, `#!/bin/sh\nexec ${words.join(" ")} "$@"\n`, { mode: 0o755 });
  return path;
}

export async function startEditor(
  sandbox: Sandbox,
  options: EditorOptions = {},
): Promise<Editor & { model: ScriptedModel; info: acp.InitializeResponse }> {
  const { capabilities = EVERY_CAPABILITY, bridgeArgs = [], bin = ACP_BIN, answersAtOnce = true } = options;
  const { args, env, model } = await prepareLaunch(sandbox, options, []);
  const pi = bin === ACP_BIN ? withNodeFlags(sandbox) : sandbox.piCli;
  const editor = new Editor([bin, "--pi", pi, ...bridgeArgs, "--", ...args.slice(1)], sandbox.cwd, env);
  sandbox.defer(() => editor.stop());
  const info = await editor.agent.request<acp.InitializeResponse>("initialize", {
    protocolVersion: 1,
    clientCapabilities: { ...capabilities, _meta: { answers_at_once: answersAtOnce, ...options.capabilities?._meta } },
    clientInfo: { name: options.clientName ?? "test", version: "1" },
  });
  return Object.assign(editor, { model, info });
}
