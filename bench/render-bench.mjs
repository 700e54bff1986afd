#!/usr/bin/env node
// What it costs to draw tool calls through Pi's real ToolExecutionComponent, and what odd content does to the rows.
//
//   PI_CLI=<Pi's cli.js> node render-bench.mjs [extension] [--only a,b] [--width 120] [--limit 90] [--agent-files dir]
//
// With no extension it measures stock Pi. It prints one JSON object; times are process CPU in ms (medians).
// Each case runs in its own process with a throwaway home, a 2 GB heap and --limit seconds.
// --agent-files copies a folder into the throwaway agent directory, for an extension's config.
import { deepStrictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const text = { type: "string" };
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: text,
    child: text,
    "agent-files": text,
    width: { ...text, default: "120" },
    limit: { ...text, default: "90" },
  },
});
const extension = positionals[0] && positionals[0] !== "none" ? resolve(positionals[0]) : undefined;
const WIDTH = Number(flags.width);
const MARK = "\u0001bench ";

function piRoot() {
  if (!process.env.PI_CLI) throw new Error("Set PI_CLI to Pi's cli.js.");
  for (let dir = dirname(realpathSync(process.env.PI_CLI)); dir !== dirname(dir); dir = dirname(dir)) {
    if (existsSync(join(dir, "package.json")) && existsSync(join(dir, "dist", "index.js"))) return dir;
  }
  throw new Error("PI_CLI is not inside Pi's package.");
}

/** Loads the extension into a session, starts it, and resolves renderers as interactive mode does. */
async function startHost() {
  const root = piRoot();
  const load = (path) => import(pathToFileURL(resolve(root, "dist", path)).href);
  const pi = await load("index.js");
  const tui = await load(createRequire(join(root, "package.json")).resolve("@earendil-works/pi-tui"));
  // These two are not exported from the package, but interactive mode uses them.
  const { withBuiltInRenderers } = await load("core/tools/renderers/index.js");
  const { KeybindingsManager } = await load("core/keybindings.js");
  tui.setKeybindings(KeybindingsManager.create());
  pi.initTheme("dark");
  const cwd = process.cwd();
  const resourceLoader = new pi.DefaultResourceLoader({
    cwd,
    agentDir: pi.getAgentDir(),
    additionalExtensionPaths: extension ? [extension] : [],
  });
  await resourceLoader.reload();
  const { errors, extensions } = resourceLoader.getExtensions();
  if (errors.length || (extension && !extensions.length))
    throw new Error(`The extension did not load: ${JSON.stringify(errors)}`);
  const { session } = await pi.createAgentSession({
    cwd,
    resourceLoader,
    sessionManager: pi.SessionManager.inMemory(cwd),
  });
  const runner = session.extensionRunner;
  await session.bindExtensions({
    mode: "tui",
    uiContext: { ...runner.getUIContext() },
    onError: (error) => report({ extensionError: error.error }),
  });

  // Pi swallows a renderer's exception and draws a plain row, which would otherwise look like speed.
  const thrown = new Set();
  const watch = (fn, owner) =>
    fn &&
    ((...args) => {
      try {
        return fn.apply(owner, args);
      } catch (error) {
        thrown.add(String(error?.message).slice(0, 120));
        throw error;
      }
    });
  let ids = 0;
  let dirty = false;
  const ui = { requestRender: () => (dirty = true) };
  const host = {
    pi,
    tui,
    cwd,
    session,
    thrown,
    row(name, args, expanded, id = `call_${++ids}`) {
      const found = runner.resolveToolRenderers(name, () =>
        withBuiltInRenderers(name, session.getToolDefinition(name)),
      );
      const renderers = found && {
        ...found,
        renderCall: watch(found.renderCall, found),
        renderResult: watch(found.renderResult, found),
      };
      const row = new pi.ToolExecutionComponent(name, id, args, {}, renderers, ui, cwd);
      row.setExpanded(expanded);
      return row;
    },
    /** A finished call, as a resumed session draws it. */
    finished({ name, args, result, id }, expanded) {
      const row = host.row(name, args, expanded, id);
      row.updateResult({ isError: false, ...result });
      return row;
    },
    /** Draws, and draws again while a renderer asks for it, so that deferred work is counted. */
    async draw(component, width) {
      for (let pass = 0; ; pass++) {
        dirty = false;
        const lines = component.render(width);
        await new Promise(setImmediate);
        if (!dirty || pass === 20) return lines;
      }
    },
    /** Really runs a tool between the extension's tool events, so that it can note what a file held before. */
    async execute(name, args) {
      const id = `call_${++ids}`;
      const base = { toolCallId: id, toolName: name };
      session.sessionManager.appendMessage({
        role: "assistant",
        content: [{ type: "toolCall", id, name, arguments: args }],
      });
      await runner.emit({ type: "tool_execution_start", ...base, args });
      await runner.emitToolCall({ type: "tool_call", ...base, input: args });
      const raw = await session.agent.state.tools.find((tool) => tool.name === name).execute(id, args);
      const result = {
        ...raw,
        ...(await runner.emitToolResult({ type: "tool_result", ...base, input: args, ...raw, isError: false })),
      };
      await runner.emit({ type: "tool_execution_end", ...base, result, isError: false });
      return { name, args, result, id };
    },
  };
  return host;
}

const report = (fields) => writeSync(1, `${MARK}${JSON.stringify(fields)}\n`);
const cpu = () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
};
const timed = async (work) => {
  const start = cpu();
  const value = await work();
  return [cpu() - start, value];
};
const round = (ms) => Number(ms.toPrecision(3));
const median = (list) => round(list.toSorted((a, b) => a - b)[(list.length - 1) >> 1]);
const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const said = (output) => ({ content: [{ type: "text", text: output }] });

// Every repeat gets its own `salt`, so that a cache keyed by content cannot pass for a fast first render.
const code = (i, salt) => `  const value${i} = compute(items[${i}], "label-${salt}", { retries: ${i % 7} });`;
const source = (n, salt) => `${times(n, (i) => code(i, salt)).join("\n")}\n`;
const bash = (output, command = "make test") => ({ name: "bash", args: { command }, result: said(output) });
const write = (content, path = "src/new.ts") => ({
  name: "write",
  args: { path, content },
  result: said(`Successfully wrote to ${path}`),
});
const logLines = (n, salt) =>
  times(n, (i) =>
    `[${salt}] step ${String(i).padStart(5, "0")} compiled module and ran checks ok`.padEnd(49, ".").slice(0, 49),
  ).join("\n");
const longLine = (salt) =>
  times(80_000, (i) => `k${salt}${i}=f(${i % 97}); `)
    .join("")
    .slice(0, 1_000_000);

/** An edit whose result comes from Pi's own edit tool. */
async function edit(host, before, edits, path = "edited.ts") {
  writeFileSync(join(host.cwd, path), before);
  const args = { path, edits };
  return { name: "edit", args, result: await host.pi.createEditTool(host.cwd).execute("setup", args) };
}

/**
 * `changed` counts removed plus added lines, in hunks of five and five, ten lines apart. The result is written
 * out here because Pi's edit tool is too slow to set up a thousand hunks; the warm-up checks it against the tool's.
 */
function editOf(changed, salt, path = "edited.ts") {
  const total = (changed / 10) * 15;
  const pad = (n) => String(n).padStart(String(total + 1).length);
  const [edits, diff, patch] = [[], [], [`--- ${path}`, `+++ ${path}`]];
  for (let at = 0; at < total; at += 15) {
    const part = (sign, from, n) =>
      times(n, (i) => [
        sign,
        from + i + 1,
        sign === "+" ? code(from + i, salt).replace("compute", "derive") : code(from + i, salt),
      ]);
    const [removed, added] = [part("-", at, 5), part("+", at, 5)];
    const rows = [...(at ? part(" ", at - 4, 4) : []), ...removed, ...added, ...part(" ", at + 5, 4)];
    const range = `${rows[0][1]},${rows.length - 5}`;
    edits.push({ oldText: removed.map((row) => row[2]).join("\n"), newText: added.map((row) => row[2]).join("\n") });
    diff.push(...rows.map(([sign, n, line]) => `${sign}${pad(n)} ${line}`), ` ${pad("")} ...`);
    patch.push(`@@ -${range} +${range} @@`, ...rows.map(([sign, , line]) => sign + line));
  }
  const details = { diff: diff.join("\n"), patch: `${patch.join("\n")}\n`, firstChangedLine: 1 };
  return {
    name: "edit",
    args: { path, edits },
    result: { ...said(`Successfully replaced ${edits.length} block(s) in ${path}.`), details },
  };
}

/** First render, the same width again, a new width, and a render after invalidate() (a theme change, say). */
const measure = (make) => async (host) => {
  for (const expanded of [false, true]) {
    const runs = [];
    for (let spent = 0; runs.length < 5 && spent < 3000;) {
      const calls = [await make(host, `${+expanded}${runs.length}`)].flat();
      globalThis.gc();
      const start = cpu();
      const view = new host.tui.Container();
      const [first, lines] = await timed(() => {
        for (const call of calls) view.addChild(host.finished(call, expanded));
        return host.draw(view, WIDTH);
      });
      const [same] = await timed(() => {
        for (let i = 0; i < 5; i++) view.render(WIDTH);
      });
      const [newWidth] = await timed(() => host.draw(view, WIDTH - 7));
      const [invalidated] = await timed(() => {
        view.invalidate();
        return host.draw(view, WIDTH - 7);
      });
      spent += cpu() - start;
      runs.push({ first, sameWidth: same / 5, newWidth, invalidated });
      const medians = Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));
      const tooWide = lines.filter((line) => host.tui.visibleWidth(line) > WIDTH).length;
      report({
        [expanded ? "expanded" : "collapsed"]: { ...medians, lines: lines.length, tooWide, runs: runs.length },
      });
    }
  }
};

/** A write's arguments arrive in 500 steps, with a frame after each. */
const stream = (lineCount) => async (host) => {
  for (const expanded of [false, true]) {
    const call = write(source(lineCount, +expanded));
    const { path, content } = call.args;
    const row = host.row("write", {}, expanded);
    const steps = [];
    let lines;
    // As in the other cases, so that no step pays for collecting what the start left behind.
    globalThis.gc();
    for (let step = 1; step <= 500; step++) {
      row.updateArgs({ path, content: content.slice(0, Math.ceil((content.length * step) / 500)) });
      steps.push((await timed(() => (lines = row.render(WIDTH))))[0]);
    }
    const [finish] = await timed(async () => {
      row.setArgsComplete();
      await host.draw(row, WIDTH);
      row.markExecutionStarted();
      row.updateResult({ ...call.result, isError: false });
      await host.draw(row, WIDTH);
    });
    const total = round(steps.reduce((a, b) => a + b));
    report({
      [expanded ? "expanded" : "collapsed"]: {
        total,
        worstStep: round(Math.max(...steps)),
        finish: round(finish),
        linesWhileStreaming: lines.length,
      },
    });
  }
};

const transcript = (size) => (_, salt) => {
  const calls = [];
  for (let i = 0; i < size / 5; i++) {
    const s = `${salt}-${i}`;
    calls.push(
      { name: "read", args: { path: `src/file${i}.ts` }, result: said(source(60, s)) },
      bash(logLines(30, s)),
      {
        name: "grep",
        args: { pattern: "compute", path: "src" },
        result: said(times(20, (n) => `src/file${n}.ts:${n + 1}:${code(n, s)}`).join("\n")),
      },
      editOf(20, s),
      write(source(40, s), `src/new${i}.ts`),
    );
  }
  return calls;
};

// [content, the bytes that must not survive into a drawn line]
const ODD = {
  cjk: ["漢字かな交じり文と한국어".repeat(12)],
  emoji: ["👩‍👩‍👧‍👦🇯🇵👍🏽❤️e\u0301".repeat(20)],
  tabs: ["\ta\t\tb\t".repeat(20)], // Pi expands tabs as it writes a line.
  carriageReturn: ["10%\r50%\r100%", "\r"],
  backspace: ["ab\b\bcd", "\b"],
  newline: ["one\ntwo", "\n"],
  conceal: ["a\x1b[8mhidden", "\x1b[8m"],
  clearScreen: ["a\x1b[2Jb", "\x1b[2J"],
  cursorUp: ["a\x1b[3Ab", "\x1b[3A"],
  oscTitle: ["a\x1b]0;title\x07b", "\x1b]0;"],
  oscClipboard: ["a\x1b]52;c;aGk=\x07b", "\x1b]52;"],
  c1: ["a\x9b2Jb", "\x9b"],
};

/** Puts each odd string in each place where outside text gets into a row. It reads the lines; nothing goes to a terminal. */
async function odd(host) {
  const out = { places: 0, rows: 0, raw: {}, tooWide: {}, crashed: {} };
  const note = (table, key, place) => {
    if (!(table[key] ??= []).includes(place)) table[key].push(place);
  };
  for (const [kind, [content, banned]] of Object.entries(ODD)) {
    const plainEdit = await edit(host, "one\ntwo\n", [{ oldText: "two", newText: "three" }]);
    const places = {
      "bash output": bash(`start\n${content}\nend`),
      "bash error": { ...bash(""), result: { ...said(`${content}\nCommand exited with code 1`), isError: true } },
      "bash command": bash("ok", `echo ${content}`),
      "read output": { name: "read", args: { path: "a.txt" }, result: said(content) },
      "read path": { name: "read", args: { path: `${content}.txt` }, result: said("ok") },
      "grep output": { name: "grep", args: { pattern: "a" }, result: said(`a.txt:1: ${content}`) },
      "grep pattern": { name: "grep", args: { pattern: content }, result: said("a.txt:1: a") },
      "ls output": { name: "ls", args: {}, result: said(`${content}.txt`) },
      "write content": write(`${content}\n`, "a.txt"),
      "write path": write("ok\n", `${content}.txt`),
      "edit content": await edit(host, `${content}\nEND\n`, [{ oldText: "END", newText: `END ${content}` }], "a.txt"),
      "edit path": { ...plainEdit, args: { ...plainEdit.args, path: `${content}.txt` } },
      "edit error": { ...plainEdit, result: { ...said(`Could not find ${content}`), isError: true } },
      "mcp output": { name: "mcp__lab__run", args: { q: "a" }, result: said(content) },
    };
    out.places = Object.keys(places).length;
    for (const [place, call] of Object.entries(places))
      for (const expanded of [false, true])
        for (const width of [20, 80, 160]) {
          out.rows++;
          try {
            const lines = await host.draw(host.finished(call, expanded), width);
            if (banned && lines.some((line) => line.includes(banned))) note(out.raw, kind, place);
            if (lines.some((line) => host.tui.visibleWidth(line) > width)) note(out.tooWide, `${kind}@${width}`, place);
          } catch (error) {
            note(out.crashed, `${kind}: ${error.message}`, place);
          }
        }
  }
  report({ ...out, rawCount: Object.values(out.raw).flat().length });
}

const CASES = {
  edit100: measure((_, salt) => editOf(100, salt)),
  edit1000: measure((_, salt) => editOf(1000, salt)),
  edit10000: measure((_, salt) => editOf(10_000, salt)),
  write5000: measure((_, salt) => write(source(5000, salt))),
  overwrite5000: measure((host, salt) => {
    const before = source(5000, salt);
    writeFileSync(join(host.cwd, "old.ts"), before);
    return host.execute("write", { path: "old.ts", content: before.replaceAll("00 = compute", "00 = derive") });
  }),
  bash50k: measure((_, salt) => bash(logLines(1000, salt))),
  line1mBash: measure((_, salt) => bash(longLine(salt))),
  line1mWrite: measure((_, salt) => write(longLine(salt), "bundle.min.js")),
  line1mEdit: measure((host, salt) =>
    edit(host, `${longLine(salt)}END\n`, [{ oldText: "END", newText: "FIN" }], "bundle.min.js"),
  ),
  transcript200: measure(transcript(200)),
  transcript2000: measure(transcript(2000)),
  streamWrite1000: stream(1000),
  odd,
};

if (flags.child) {
  const host = await startHost();
  // Warm up, so that no case pays for loading the highlighter.
  const sample = editOf(100, "w");
  deepStrictEqual(sample.result.details, (await edit(host, source(150, "w"), sample.args.edits)).result.details);
  for (const call of [sample, write(source(10, "w")), bash("ok")]) await host.draw(host.finished(call, true), WIDTH);
  await CASES[flags.child](host);
  report({
    maxRssMb: Math.round(process.resourceUsage().maxRSS / 1024),
    ...(host.thrown.size ? { rendererThrew: [...host.thrown] } : {}),
  });
  process.exit(0);
}

const cases = {};
for (const name of flags.only?.split(",") ?? Object.keys(CASES)) {
  if (!CASES[name]) throw new Error(`No case ${name}. There are: ${Object.keys(CASES).join(", ")}`);
  const home = mkdtempSync(join(tmpdir(), "render-bench-"));
  const [agent, cwd] = [join(home, "agent"), join(home, "project")];
  for (const dir of [agent, cwd]) mkdirSync(dir);
  if (flags["agent-files"]) cpSync(flags["agent-files"], agent, { recursive: true });
  const env = {
    PATH: process.env.PATH,
    PI_CLI: resolve(process.env.PI_CLI ?? piRoot()),
    TMPDIR: tmpdir(),
    HOME: home,
    PI_CODING_AGENT_DIR: agent,
    PI_OFFLINE: "1",
    PI_TELEMETRY: "0",
    TERM: "xterm-256color",
    COLORTERM: "truecolor",
    FORCE_COLOR: "3",
    LANG: "C.UTF-8",
  };
  const argv = [
    "--max-old-space-size=2048",
    "--expose-gc",
    fileURLToPath(import.meta.url),
    extension ?? "none",
    "--child",
    name,
    "--width",
    flags.width,
  ];
  const run = spawnSync(process.execPath, argv, {
    cwd,
    env,
    encoding: "utf8",
    timeout: flags.limit * 1000,
    killSignal: "SIGKILL",
  });
  rmSync(home, { recursive: true, force: true });
  cases[name] = Object.assign(
    {},
    ...run.stdout
      .split("\n")
      .filter((line) => line.startsWith(MARK))
      .map((line) => JSON.parse(line.slice(MARK.length))),
  );
  if (run.error?.code === "ETIMEDOUT") cases[name].failed = `not finished in ${flags.limit} s`;
  else if (run.status !== 0)
    cases[name].failed = run.stderr.match(/^(\w*Error|FATAL).*$/m)?.[0] ?? `exit ${run.status ?? run.signal}`;
}
const { version } = JSON.parse(readFileSync(join(piRoot(), "package.json"), "utf8"));
console.log(
  JSON.stringify(
    { pi: version, node: process.version, extension: extension ?? null, width: WIDTH, unit: "CPU ms", cases },
    null,
    2,
  ),
);
