// The files that a call names as something it may write. A file that is missed here stays at an undo, so we don't guess.
import { existsSync, globSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { names, readArguments } from "@pi-consort/shell/arguments";
import { type FoundCommand, findCommands } from "@pi-consort/shell/commands";
import { visitShell } from "@pi-consort/shell/parse";
import { commandOnlyReads } from "@pi-consort/shell/read-only";
import { LIMITS } from "../limits.ts";
import { statFile } from "../snapshot/file.ts";
import type { Named, NamedFile } from "./evidence.ts";

const MAX_NAMED = 2000;

type Use = Omit<NamedFile, "path">;
const SURE: Use = { writes: 1, isSure: true, when: "edges" };
const POSSIBLE: Use = { writes: 1, isSure: false, when: "edges" };
/** A file that takes a program's output for as long as that runs. */
const STREAM: Use = { writes: Number.MAX_SAFE_INTEGER, isSure: true, when: "any" };
const PATCHED_FILE = /^(?:\*\*\* (?:\w+ File|Move to): |\+\+\+ b\/|--- a\/)([^\n\t\0]+)/gm;

const CHANGES_OPERANDS = names("chmod chown dos2unix rm shred tee touch truncate unix2dos unlink");
const CREATES = names("tee touch truncate");
const COPIES = names("cp install ln mv rsync");
/** What these write may be the only other copy of what they read. */
const PACKS = names("7z base64 bzip2 cat gpg gzip tar xz zip zstd");
/** Their first operand is the code that they run. */
const INTERPRETER = /^(node|deno|bun|tsx|ts-node|python[\d.]*|ruby|perl|php|(ba|z|da)?sh|source|\.)$/;
/** A word that shows that a program only checks, builds or opens the files that it is given. */
const ONLY_USES =
  /^(\w*test\w*|jest|mocha|ava|r?spec|cypress|playwright|\w*lint\w*|(--|type)?check|tsc|mypy|pyright|flake8|[gc]cc?|[gc]\+\+|clang\S*|rustc|javac?|make|build|vet|run|watch|serve|dev|start|git|code|open|vim?|nano)$/;
const ASKS_TO_WRITE = /^(--(write|fix|in-place)\b|-w$|-p?i|(black|isort|\w*fmt|format)$)/;

const nothingNamed = (): Named => ({ files: [], removed: [], copies: [], packed: [] });
const hasWildcard = (word: string): boolean => /[*?[]/.test(word);
const isQuick = ({ name, cautiousWords }: FoundCommand): boolean =>
  name !== "sleep" && (CHANGES_OPERANDS.has(name) || name === "mkdir" || commandOnlyReads(cautiousWords));

/** A link can be written through or replaced, so it stands for both. */
function findPaths(word: string, folder: string): string[] {
  const expanded = word.replace(/^~(?=$|\/)/, homedir);
  const matches = hasWildcard(word) ? globSync(expanded.replace(/\*+/g, "*"), { cwd: folder }) : [];
  return [expanded, ...matches.slice(0, MAX_NAMED)].flatMap((match) => {
    const path = resolve(folder, match);
    return [...new Set([join(followLinks(dirname(path)), basename(path)), followLinks(path)])];
  });
}

/** The operands that a program which we don't know may write. */
function findLikelyOperands({ name, args }: FoundCommand): { outputs: string[]; given: string[]; writes: boolean } {
  const words = args.filter((arg) => arg !== undefined);
  const { operands, valuesOf } = readArguments(words, "o output out outfile");
  const outputs = [
    ...valuesOf("o", "output", "out", "outfile"),
    ...words.flatMap((word) => /^of=(.+)/.exec(word)?.[1] ?? []),
  ];
  const writes = [name, ...words].some((word) => ASKS_TO_WRITE.test(word));
  const onlyUses = !writes && [name, ...words].some((word) => ONLY_USES.test(word));
  // A pattern names a set of files, as a folder does, and the user may be editing one of them.
  const given = onlyUses ? [] : operands.slice(INTERPRETER.test(name) ? 1 : 0).filter((word) => !hasWildcard(word));
  return { outputs, given, writes };
}

const listPatched = (text: string): string[] => Array.from(text.matchAll(PATCHED_FILE), ([, path = ""]) => path);

function readPatch(path: string): string {
  const stats = statFile(path);
  return stats?.isFile() && stats.size <= LIMITS.fileBytes ? readFileSync(path, "utf8") : "";
}

/** The targets of redirections that take the output of this program. */
function findStreams(script: string, program: string | undefined): Set<string | undefined> {
  const streams = new Set<string | undefined>();
  visitShell(script, (node) => {
    if (node.type === "Command" && node.name && node.name.value === program)
      for (const redirect of node.redirects) if (redirect.type === "Redirect") streams.add(redirect.target?.value);
  });
  return streams;
}

export function findNamedInScript(script: string, cwd: string): Named {
  const { commands, writtenFiles, readFiles } = findCommands(script, true);
  const named = nothingNamed();
  const folders = [{ at: 0, folder: cwd }];
  const folderAt = (at: number): string => folders.findLast((one) => one.at <= at)?.folder ?? cwd;
  const add = (paths: readonly string[], use: Use): void => {
    for (const path of paths) named.files.push({ path, ...use });
  };
  const launchers = new Set(commands.map(({ launcher }) => launcher));
  const programs = commands.filter((command) => !launchers.has(command));
  const slow = programs.filter((command) => !isQuick(command));
  const created: Use = { ...POSSIBLE, when: slow.length <= 1 ? "any" : "edges" };
  /** A file that is there already may only be read, and the user may be editing it. */
  const addGiven = (paths: readonly string[], writes: boolean): void => {
    for (const path of paths)
      add([path], !existsSync(path) ? created : writes ? POSSIBLE : { ...POSSIBLE, when: "end" });
  };
  const findRedirected = (word: string): string[] => findPaths(word, folderAt(script.lastIndexOf(word)));
  const listInputs = (): string[] => readFiles.flatMap((word) => (word ? findRedirected(word) : []));
  /** Only the last slow part can still be writing when the call ends. */
  const last = slow.at(-1);

  let at = 0;
  for (const command of programs) {
    at = Math.max(at, script.indexOf(command.text, at));
    const folder = folderAt(at);
    const expand = (words: readonly string[]): string[] => words.flatMap((word) => findPaths(word, folder));
    const isGitFileCommand = command.name === "git" && /^(mv|rm)$/.test(command.args[0] ?? "");
    const [name = "", ...args] = isGitFileCommand ? command.args : [command.name, ...command.args];
    const { operands, valuesOf, has } = readArguments(args, COPIES.has(name) ? "t target-directory" : "");
    const isOnlyPrinted =
      name === "cat" && !/^\s*(>|\|\s*(\w*z\w*|gpg|base64)\b)/.test(script.slice(at + command.text.length));
    if (PACKS.has(name) && !isOnlyPrinted) named.packed.push(...expand(operands));

    if (name === "cd" || name === "pushd") folders.push({ at, folder: expand(operands)[0] ?? folder });
    else if (commandOnlyReads(command.cautiousWords)) continue;
    else if (CHANGES_OPERANDS.has(name) || (/^(sed|perl)$/.test(name) && has("i", "in-place"))) {
      const paths = expand(operands);
      if (name === "rm") named.removed.push(...paths);
      // What is there after an `rm`, or after a change to a file that is missing, has another writer.
      const leavesFile = (path: string): boolean => CREATES.has(name) || (name !== "rm" && existsSync(path));
      const use = name === "tee" && last && command.pipedFrom?.text === (last.launcher ?? last).text ? STREAM : SURE;
      for (const path of paths) add([path], leavesFile(path) ? use : POSSIBLE);
    } else if (name === "patch" || (name === "git" && args[0] === "apply")) {
      const patches = [...expand([...operands, ...valuesOf("i")]), ...listInputs()].map(readPatch);
      const onlyChecks = has("check", "stat", "numstat", "summary", "cached", "dry-run");
      if (!onlyChecks) add(expand([...new Set([script, ...patches].flatMap(listPatched))]), SURE);
    } else if (COPIES.has(name) && args.includes(undefined)) named.packed.push(...expand(operands));
    else if (COPIES.has(name)) {
      const [target = operands.pop() ?? ""] = valuesOf("t", "target-directory");
      const sources = expand(operands);
      // The target may be a folder.
      const copies = expand([target]).flatMap((to) =>
        sources.flatMap((from) => [
          { from, to: join(to, basename(from)) },
          { from, to },
        ]),
      );
      if (name !== "ln") named.copies.push(...copies.filter(({ from, to }) => from !== to));
      if (name === "mv") named.removed.push(...sources);
      // A copy is known by its content.
      add([...new Set(copies.map(({ to }) => to))], name === "ln" ? SURE : POSSIBLE);
    } else {
      const { outputs, given, writes } = findLikelyOperands(command);
      add(expand(outputs), created);
      addGiven(expand(given), writes);
    }

    // Code that is given in the command names its files in quotes.
    if (INTERPRETER.test(name) && (has("c", "e") || operands[0] === "-" || operands.length === 0)) {
      const quoted = new Set(script.slice(at).match(/(?<=["'])[\w./@-]+(?=["'])/g));
      if (/write|copy|open\(.*["'][wa]/i.test(script)) addGiven(expand([...quoted].slice(0, MAX_NAMED)), false);
    }
  }

  const streams = findStreams(script, (last?.launcher ?? last)?.program);
  for (const word of writtenFiles) if (word) add(findRedirected(word), streams.has(word) ? STREAM : SURE);
  if (programs.some(({ name }) => PACKS.has(name))) named.packed.push(...listInputs());
  const files = [...Map.groupBy(named.files, ({ path }) => path)].slice(0, MAX_NAMED).map(([path, uses]) => ({
    path,
    writes: uses.reduce((sum, { writes }) => sum + writes, 0),
    isSure: uses.some(({ isSure }) => isSure),
    when: (["any", "edges"] as const).find((time) => uses.some(({ when }) => when === time)) ?? ("end" as const),
  }));
  return { ...named, files };
}

/** Another extension's tool names a file by an argument that is its path, or by the header of a patch. */
export function findNamedInArguments(input: unknown, cwd: string): Named {
  const words = new Set<string>();
  JSON.stringify(input, (key, value: unknown) => {
    if (typeof value !== "string") return value;
    if (/path|file|source|dest|target|^\d+$/i.test(key) && value.length < 1000 && !/[\n\0*?]/.test(value))
      words.add(value);
    for (const path of listPatched(value)) words.add(path);
    return undefined;
  });
  const paths = new Set([...words].slice(0, MAX_NAMED).flatMap((word) => findPaths(word, cwd)));
  return {
    ...nothingNamed(),
    files: [...paths].map((path) => ({ path, ...POSSIBLE, when: existsSync(path) ? "end" : "any" })),
  };
}
