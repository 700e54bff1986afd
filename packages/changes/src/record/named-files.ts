// The files that a call names as something it may write. A file that is missed here stays at an undo, so we don't guess.
import { existsSync, globSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { names, readArguments } from "@pi-consort/shell/arguments";
import { type FoundCommand, findCommands } from "@pi-consort/shell/commands";
import { visitShell } from "@pi-consort/shell/parse";
import { commandOnlyReads } from "@pi-consort/shell/read-only";
import type { Named, NamedFile } from "./evidence.ts";

const MAX_NAMED = 2000;

type Use = Omit<NamedFile, "path">;
const SURE: Use = { writes: 1, isSure: true, isAnyTime: false };
const POSSIBLE: Use = { writes: 1, isSure: false, isAnyTime: false };
/** A file that takes a program's output for as long as that runs. */
const STREAM: Use = { writes: Number.MAX_SAFE_INTEGER, isSure: true, isAnyTime: true };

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
const ASKS_TO_WRITE = /^(--(write|fix|in-place)\b|-w$|-p?i)/;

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
function findLikelyOperands({ name, args }: FoundCommand): string[] {
  const words = args.filter((arg) => arg !== undefined);
  const { operands, valuesOf } = readArguments(words, "o output out outfile");
  const outputs = [
    ...valuesOf("o", "output", "out", "outfile"),
    ...words.flatMap((word) => /^of=(.+)/.exec(word)?.[1] ?? []),
  ];
  const onlyUses =
    [name, ...words].some((word) => ONLY_USES.test(word)) && !words.some((word) => ASKS_TO_WRITE.test(word));
  // A pattern names a set of files, as a folder does, and the user may be editing one of them.
  const given = onlyUses ? [] : operands.slice(INTERPRETER.test(name) ? 1 : 0).filter((word) => !hasWildcard(word));
  return [...outputs, ...given];
}

/** The targets of redirections that take the output of a program which may run for long. */
function findStreams(script: string, quick: ReadonlySet<string>): Set<string | undefined> {
  const streams = new Set<string | undefined>();
  visitShell(script, (node) => {
    if (node.type === "Command" && !quick.has(node.name?.value ?? ":"))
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
  const likely: Use = { ...POSSIBLE, isAnyTime: programs.filter((command) => !isQuick(command)).length <= 1 };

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
      const use =
        name === "tee" && command.pipedFrom && !commandOnlyReads(command.pipedFrom.cautiousWords) ? STREAM : SURE;
      for (const path of paths) add([path], leavesFile(path) ? use : POSSIBLE);
    } else if (COPIES.has(name) && !args.includes(undefined)) {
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
    } else add(expand(findLikelyOperands(command)), likely);

    // Code that is given in the command names its files in quotes.
    if (INTERPRETER.test(name) && (has("c", "e") || operands[0] === "-" || operands.length === 0)) {
      const quoted = new Set(script.slice(at).match(/(?<=["'])[\w./@-]+(?=["'])/g));
      if (/write|open\(.*["'][wa]/i.test(script)) add(expand([...quoted].slice(0, MAX_NAMED)), likely);
    }
  }

  const streams = findStreams(script, new Set(programs.filter(isQuick).map(({ program }) => program)));
  const findRedirected = (word: string): string[] => findPaths(word, folderAt(script.lastIndexOf(word)));
  for (const word of writtenFiles) if (word) add(findRedirected(word), streams.has(word) ? STREAM : SURE);
  if (programs.some(({ name }) => PACKS.has(name)))
    named.packed.push(...readFiles.flatMap((word) => (word ? findRedirected(word) : [])));
  const files = [...Map.groupBy(named.files, ({ path }) => path)].slice(0, MAX_NAMED).map(([path, uses]) => ({
    path,
    writes: uses.reduce((sum, { writes }) => sum + writes, 0),
    isSure: uses.some(({ isSure }) => isSure),
    isAnyTime: uses.some(({ isAnyTime }) => isAnyTime),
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
    for (const [, path = ""] of value.matchAll(/^(?:\*\*\* (?:\w+ File|Move to): |\+\+\+ b\/|--- a\/)([^\n\0]+)$/gm))
      words.add(path);
    return undefined;
  });
  const paths = new Set([...words].slice(0, MAX_NAMED).flatMap((word) => findPaths(word, cwd)));
  return { ...nothingNamed(), files: [...paths].map((path) => ({ path, ...POSSIBLE, isAnyTime: true })) };
}
