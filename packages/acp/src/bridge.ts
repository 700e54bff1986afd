import { resolve } from "node:path";
import { randomUUID } from "node:crypto";
import {
  type AuthMethod,
  type AuthStatusResponse,
  type ClientCapabilities,
  type InitializeRequest,
  RequestError,
  type SessionConfigOption,
  type Stream,
  type SystemPrompt,
} from "@agentclientprotocol/sdk";
// Only this entry has `session/fork`.
import { agent, type AgentContext, type InitializeResponse, type McpServer } from "@agentclientprotocol/sdk/unstable";
import manifest from "../package.json" with { type: "json" };
import { readClientTraits } from "./client.ts";
import { SIGN_IN } from "./errors.ts";
import { toPiServers } from "./mcp-servers.ts";
import type { Options } from "./options.ts";
import { PiProcess } from "./pi/process.ts";
import { isFolder, SessionStore, type StartPi } from "./session-store.ts";
import { Session } from "./session/index.ts";
import { STEERING_METHOD, steeringRequest } from "./steering-request.ts";
import { readSystemPrompt } from "./system-prompt.ts";
import { makeTitle } from "./title.ts";

export const INFO = { name: "pi-consort-acp", title: "Pi", version: manifest.version };
const LOGIN = { id: "pi-login", name: "Sign in with Pi", description: "Opens Pi in a terminal, where you type /login" };

interface Opening {
  cwd: string;
  additionalDirectories?: string[];
  mcpServers?: McpServer[];
  systemPrompt?: SystemPrompt | null;
  /** The id of the stored session to open. */
  sessionId?: string;
}

/** A client announces a terminal for signing in by the protocol's own field, or by an older convention in `_meta`. */
function listAuthMethods({ auth, _meta }: ClientCapabilities): AuthMethod[] {
  const command = { command: process.execPath, args: [...process.argv.slice(1), "--login"], label: LOGIN.name };
  const convention = _meta?.["terminal-auth"] ? { _meta: { "terminal-auth": command } } : undefined;
  if (auth?.terminal) return [{ ...LOGIN, type: "terminal", args: ["--login"], ...convention }];
  return convention ? [{ ...LOGIN, ...convention }] : [];
}

/** The agent that an editor talks to. */
export class Bridge {
  private readonly options: Options;
  private readonly sessions = new Map<string, Session>();
  private readonly children = new Set<PiProcess>();
  private readonly store = new SessionStore((launch) => this.startPi(launch));
  private traits = readClientTraits({});

  constructor(options: Options) {
    this.options = options;
  }

  connect(stream: Stream): Promise<void> {
    return agent({ name: INFO.name })
      .onRequest("initialize", ({ params }) => this.initialize(params))
      .onRequest("authenticate", () => ({}))
      .onRequest("auth/status", () => this.readAuthStatus())
      .onRequest("session/new", ({ params, client }) => this.open(client, params))
      .onRequest("session/load", async ({ params, client }) => ({
        configOptions: (await this.open(client, params, "load")).configOptions,
      }))
      .onRequest("session/resume", async ({ params, client }) => ({
        configOptions: (await this.open(client, params)).configOptions,
      }))
      .onRequest("session/fork", ({ params, client }) => this.open(client, params, "fork"))
      .onRequest("session/set_title", ({ params }) => this.rename(params.sessionId, params.title))
      .onRequest("session/list", ({ params }) =>
        this.store.listPage(params.cwd ?? undefined, params.cursor ?? undefined),
      )
      .onRequest("session/delete", ({ params }) => this.delete(params.sessionId).then(() => ({})))
      .onRequest("session/prompt", async ({ params }) => ({
        stopReason: await this.session(params).prompt(params.prompt),
      }))
      .onRequest(STEERING_METHOD, steeringRequest, async ({ params }) => ({
        outcome: await this.session(params).steer(
          params.prompt,
          params._meta?.steering?.idleBehavior !== "promptRequired",
        ),
      }))
      .onRequest("session/set_config_option", async ({ params }) => {
        const { state } = this.session(params);
        await state.setConfigOption(params.configId, params.value);
        return { configOptions: await state.configOptions() };
      })
      .onRequest("session/close", async ({ params }) => {
        await this.session(params).close();
        this.sessions.delete(params.sessionId);
        return {};
      })
      .onNotification("session/cancel", ({ params }) => void this.sessions.get(params.sessionId)?.cancel())
      .connect(stream).closed;
  }

  async close(): Promise<void> {
    await Promise.all([...this.children].map((child) => child.stop()));
  }

  private initialize(request: InitializeRequest): InitializeResponse {
    this.traits = readClientTraits(request);
    return {
      protocolVersion: 1,
      agentInfo: INFO,
      agentCapabilities: {
        loadSession: true,
        promptCapabilities: { image: true, embeddedContext: true },
        mcpCapabilities: { http: true },
        auth: { status: {} },
        sessionCapabilities: {
          list: {},
          resume: {},
          close: {},
          delete: {},
          fork: {},
          additionalDirectories: {},
          title: {},
          systemPrompt: { mode: { override: {} } },
        },
      },
      _meta: { steering: { supported: true } },
      authMethods: listAuthMethods(this.traits.capabilities),
    };
  }

  private session({ sessionId }: { sessionId: string }): Session {
    const session = this.sessions.get(sessionId);
    if (!session) throw RequestError.sessionNotFound(sessionId);
    return session;
  }

  private adopt(child: PiProcess): void {
    this.children.add(child);
    void child.exited.then(() => this.children.delete(child));
  }

  private readonly startPi: StartPi = (launch) => {
    const pi = new PiProcess({ ...launch, options: this.options, setup: { forms: false, mcpServers: [] } });
    this.adopt(pi);
    return pi;
  };

  /** The extensions are loaded, since one may bring a provider. */
  private async readAuthStatus(): Promise<AuthStatusResponse> {
    const pi = this.startPi({ cwd: process.cwd(), args: ["--no-session"], onEvent: () => undefined });
    const found = await pi
      .start()
      .then(() => pi.request({ type: "get_available_models" }))
      .catch(() => undefined);
    await pi.stop();
    if (!found) return { state: "unknown" };
    const accounts = [...new Set(found.models.map(({ provider }) => provider))].map((label) => ({ label }));
    return { state: accounts.length > 0 ? "authenticated" : "unauthenticated", accounts };
  }

  private async delete(sessionId: string): Promise<void> {
    const open = this.sessions.get(sessionId);
    this.sessions.delete(sessionId);
    await open?.close();
    await this.store.delete(sessionId, open?.start.cwd);
  }

  private async rename(sessionId: string, wanted: string): Promise<{ title: string }> {
    const title = makeTitle(wanted);
    if (!title) throw RequestError.invalidParams(undefined, "the title is empty");
    const open = this.sessions.get(sessionId);
    if (open && !open.pi.ended.aborted) await open.pi.request({ type: "set_session_name", name: title });
    else await this.store.rename(sessionId, title);
    return { title };
  }

  /** The id of the session that a request is to open. */
  private async chooseId({ sessionId, cwd }: Opening, isFork: boolean): Promise<string> {
    if (sessionId === undefined) return randomUUID();
    if (isFork) return (await this.store.copy(sessionId, cwd)).copyId;
    if (this.sessions.get(sessionId)?.start.cwd !== cwd) await this.store.check(sessionId, cwd);
    return sessionId;
  }

  private async open(
    client: AgentContext,
    opening: Opening,
    how?: "load" | "fork",
  ): Promise<{ sessionId: string; configOptions: SessionConfigOption[] }> {
    const { cwd, additionalDirectories: folders = [], mcpServers = [] } = opening;
    const systemPrompt = opening.systemPrompt && readSystemPrompt(opening.systemPrompt);
    if (!isFolder(cwd)) throw RequestError.invalidParams(undefined, "cwd must be the absolute path of a folder");
    const stray = folders.find((path) => !isFolder(path));
    if (stray !== undefined)
      throw RequestError.invalidParams(
        undefined,
        `${stray} in additionalDirectories is not the absolute path of a folder`,
      );
    const sessionId = await this.chooseId(opening, how === "fork");
    await this.sessions.get(sessionId)?.close();
    const { traits, options } = this;
    const copy = async (): Promise<string | undefined> => (await this.store.copy(sessionId, cwd)).name;
    const session = new Session({
      sessionId,
      cwd,
      folders: [...new Set(folders.map((path) => resolve(path)))].filter((path) => path !== resolve(cwd)),
      mcpServers: toPiServers(mcpServers),
      client,
      traits,
      options,
      copy,
    });
    this.adopt(session.pi);
    void this.sessions.get(sessionId)?.pi.stop();
    this.sessions.set(sessionId, session);
    try {
      await session.pi.start();
      if (systemPrompt) await session.pi.ask({ ask: "system-prompt", systemPrompt });
      const configOptions = await session.state.configOptions();
      if (configOptions.length === 0) throw RequestError.authRequired(undefined, SIGN_IN);
      if (how === "load") await session.replay();
      // After the reply.
      setImmediate(() => session.open({ wasStored: opening.sessionId !== undefined }));
      return { sessionId, configOptions };
    } catch (error) {
      await session.pi.stop();
      if (this.sessions.get(sessionId) === session) this.sessions.delete(sessionId);
      // The editor never learns the copy's id.
      if (how === "fork") await this.store.delete(sessionId, cwd).catch(() => undefined);
      throw error;
    }
  }
}
