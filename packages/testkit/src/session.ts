// Pi in this process. It is an entry of its own because importing Pi takes two seconds.
import { join } from "node:path";
import {
  type AgentSession,
  type AgentSessionRuntime,
  createAgentSessionFromServices,
  createAgentSessionRuntime,
  createAgentSessionServices,
  type CreateAgentSessionFromServicesOptions,
  type ExtensionUIContext,
  type InlineExtension,
  ModelRuntime,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { ScriptedModel, textOf } from "./model.ts";
import { scriptedProvider } from "./provider.ts";
import type { Sandbox } from "./sandbox.ts";

export interface SessionOptions extends Pick<CreateAgentSessionFromServicesOptions, "tools" | "noTools"> {
  /** Factories, in load order. */
  extensions?: InlineExtension[];
  /** Entry files for Pi's own loader, which load before the factories. */
  paths?: string[];
  /** Default: the sandbox's project. */
  cwd?: string;
  /** Default: a new session file in the sandbox. */
  sessionManager?: SessionManager;
  /** Default: true. */
  trusted?: boolean;
  /** The host's side of dialogs. Default: every dialog is cancelled. */
  ui?: Partial<ExtensionUIContext>;
  /** Default: `rpc`. */
  mode?: "rpc" | "tui";
}

/** A session as an RPC-like host runs it. */
export class InProcessPi {
  readonly model = new ScriptedModel();
  readonly notices: string[] = [];
  /** What extensions threw, while loading or later. */
  readonly errors: string[] = [];
  runtime!: AgentSessionRuntime;

  get session(): AgentSession {
    return this.runtime.session;
  }

  prompt(text: string): Promise<void> {
    return this.session.prompt(text);
  }

  /** Runs a prompt, and returns the tools that its last request offered. */
  async offered(): Promise<string[]> {
    await this.prompt("go");
    return this.model.last.tools;
  }

  /** The text of each displayed custom message on the branch. */
  get displayed(): string[] {
    const branch = this.session.sessionManager.getBranch();
    return branch.flatMap((entry) => (entry.type === "custom_message" && entry.display ? [textOf(entry)] : []));
  }

  /** `[customType, data]` of each custom entry on the branch. */
  get entries(): [string, unknown][] {
    const branch = this.session.sessionManager.getBranch();
    return branch.flatMap((entry): [string, unknown][] =>
      entry.type === "custom" ? [[entry.customType, entry.data]] : [],
    );
  }

  /** Ends the session and opens it again from its file. */
  async resume(): Promise<void> {
    await this.runtime.switchSession(this.session.sessionFile ?? "");
  }
}

export async function startSession(sandbox: Sandbox, options: SessionOptions = {}): Promise<InProcessPi> {
  const { agentDir } = sandbox;
  const { cwd = sandbox.cwd } = options;
  const pi = new InProcessPi();
  process.env.PI_CODING_AGENT_DIR = agentDir;
  process.env.PI_OFFLINE = "1";
  const authPath = join(agentDir, "auth.json");
  const modelRuntime = await ModelRuntime.create({ authPath, modelsPath: null, refreshOnCreate: false });
  modelRuntime.registerNativeProvider(scriptedProvider((request) => pi.model.answer(request)));

  pi.runtime = await createAgentSessionRuntime(
    async ({ sessionManager, sessionStartEvent }) => {
      const services = await createAgentSessionServices({
        cwd,
        agentDir,
        modelRuntime,
        settingsManager: SettingsManager.create(cwd, agentDir, { projectTrusted: options.trusted ?? true }),
        resourceLoaderOptions: {
          extensionFactories: options.extensions,
          additionalExtensionPaths: options.paths,
          noContextFiles: true,
          noSkills: true,
        },
      });
      pi.errors.push(...services.resourceLoader.getExtensions().errors.map(({ error }) => error));
      const { tools, noTools } = options;
      const model = modelRuntime.getModel("scripted", "one");
      const created = await createAgentSessionFromServices({
        services,
        sessionManager,
        sessionStartEvent,
        model,
        tools,
        noTools,
      });
      return { ...created, services, diagnostics: services.diagnostics };
    },
    { cwd, agentDir, sessionManager: options.sessionManager ?? SessionManager.create(cwd, join(agentDir, "sessions")) },
  );

  const bind = (): Promise<void> =>
    pi.session.bindExtensions({
      mode: options.mode ?? "rpc",
      uiContext: {
        ...pi.session.extensionRunner.getUIContext(),
        notify: (message) => pi.notices.push(message),
        ...options.ui,
      },
      commandContextActions: {
        waitForIdle: () => pi.session.waitForIdle(),
        newSession: (given) => pi.runtime.newSession(given),
        fork: (id, given) => pi.runtime.fork(id, given),
        navigateTree: (id, given) => pi.session.navigateTree(id, given),
        switchSession: (path, given) => pi.runtime.switchSession(path, given),
        reload: () => pi.session.reload(),
      },
      onError: ({ error }) => pi.errors.push(error),
    });
  pi.runtime.setRebindSession(bind);
  sandbox.defer(() => pi.runtime.dispose());
  await bind();
  return pi;
}
