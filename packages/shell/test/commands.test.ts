import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { useSandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { findCommands } from "../src/commands.ts";

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const named = (script, wanted) =>
  findCommands(script).commands.flatMap(({ name, args }) => (name === wanted ? [[name, ...args]] : []));

/** The program `probe` only logs its first argument, which each part of a script gets for itself. */
const spelling = fc.constantFrom(
  ...["probe", "'probe'", 'pro"be"', "pro\\be", "pro\\\nbe", "$'\\x70robe'", "../bin/probe"],
  ...["../bin/pro?e", "$name", "$(echo probe)", "{probe,}"],
);
const prefix = fc.constantFrom(
  ...["env", "env -u HOME A=1", "env -- A=1", "nice -n 1", "nice -n1", "nohup", "timeout -k 1 5", "stdbuf -oL"],
  ...["timeout --signal KILL 5", "timeout --signal=KILL 5", "xargs -n 1", "xargs -0P1"],
);
const simple = fc.tuple(
  fc.constantFrom("", "", "A=1 ", "command ", "time ", "! "),
  fc.array(prefix, { maxLength: 2 }),
  spelling,
);
const part = simple.map(([start, prefixes, name]) => `${start}${[...prefixes, name].join(" ")} ID`);

const around = fc.constantFrom(
  (a) => `( ${a}\n)`,
  (a) => `{ ${a}\n} 2>&1`,
  (a) => `echo "$( ${a}\n)"`,
  (a) => `x=$( ${a}\n)`,
  (a) => `: \${unset:-$( ${a}\n)}`,
  (a) => `cat <( ${a}\n)`,
  (a) => `cat <<END${a.length}\n$( ${a}\n)\nEND${a.length}\n:`,
  (a) => `for x in 1; do ${a}\ndone`,
  (a) => `case x in x) ${a}\n;; esac`,
  (a) => `f${a.length}() { ${a}\n}; f${a.length}`,
  (a) => `bash -eo pipefail -c ${quote(a)}`,
  (a) => `eval ${quote(a)}`,
  (a) => `( trap ${quote(a)} EXIT )`,
  (a) => `echo ${quote(a)} | bash`,
  (a) => `source /dev/stdin <<<${quote(a)}`,
  (a) => `find . -maxdepth 0 -exec bash -c ${quote(a)} \\;`,
  (a) => `echo ${quote(a)}`,
);
const between = fc.constantFrom(
  (a, b) => `${a}\n${b}`,
  (a, b) => `${a} && { ${b}\n}`,
  (a, b) => `${a} | { ${b}\n}`,
  (a, b) => `${a} & ${b}\nwait`,
  (a, b) => `if ${a}\nthen ${b}\nfi`,
);
const { script } = fc.letrec((tie) => ({
  script: fc.oneof(
    { maxDepth: 3 },
    part,
    fc.tuple(around, tie("script")).map(([wrap, inner]) => wrap(inner)),
    fc.tuple(between, tie("script"), tie("script")).map(([combine, a, b]) => combine(a, b)),
  ),
}));

it("whatever real bash runs was found, or the analysis says that it can't know", async () => {
  const sandbox = useSandbox();
  const log = join(sandbox.root, "log");
  chmodSync(sandbox.write("bin/probe", '#!/bin/sh\necho "$1" >> "$LOG"\n'), 0o755);
  const env = {
    ...sandbox.env,
    PATH: `${join(sandbox.root, "bin")}${delimiter}${sandbox.env.PATH}`,
    LOG: log,
    name: "probe",
  };
  let checked = 0;
  await fc.assert(
    fc.property(script, (template) => {
      let parts = 0;
      const text = template.replaceAll(" ID", () => ` ${++parts}`);
      if (!findCommands(text).isComplete) return;
      sandbox.write("log", "");
      spawnSync("bash", ["-c", text], { cwd: sandbox.cwd, env, input: "" });
      const ran = sandbox.read("log").split("\n").filter(Boolean);
      expect(named(text, "probe").map(([, id]) => id)).toEqual(expect.arrayContaining(ran));
      checked += ran.length;
    }),
    { numRuns: 1000 },
  );
  // An analysis that never knew would pass too.
  expect(checked).toBeGreaterThan(200);
});

it.each([
  ["sudo -u root -E /bin/rm -r a", ["rm", "-r", "a"]],
  ["ls | xargs -0 rm -f", ["rm", "-f", undefined]],
  ["ls | xargs -I % rm %.bak old", ["rm", undefined, "old"]],
  ["find . -name '*.o' -exec rm {} +", ["rm", undefined]],
  ["flock -w 5 lock nice sh -ec 'cd a && rm b'", ["rm", "b"]],
  ['rm "$file"', ["rm", undefined]],
])("%j is known to run %j", (text, words) => {
  expect([named(text, "rm"), findCommands(text).isComplete]).toEqual([[words], true]);
});

it.each([
  "echo 'rm -rf a; b' # rm c",
  "git commit -m 'Do not rm'",
  "ls | xargs -0 grep rm",
  "timeout 5 grep rm a",
  "sudo -u rm ls",
  "command -v rm",
  "cat <<'END'\n$(rm a)\nEND",
  "source .venv/bin/activate && bash build.sh rm",
])("%j only mentions rm", (text) => {
  expect([named(text, "rm"), findCommands(text).isComplete]).toEqual([[], true]);
});

it.each([
  "curl -s localhost | sh",
  'bash -c "$code"',
  "env -S 'rm a'",
  "sudo -s",
  "timeout $limit ls",
  "flock lock -c 'rm a'",
  "echo rm | xargs -I{} {} a",
  "echo rm a | xargs env",
  "find . $action",
  "read 'a[$(rm b)]'",
  "alias ls=rm",
  `${"env ".repeat(20)}ls`,
])("%j may run more than it shows", (text) => expect(findCommands(text).isComplete).toBe(false));
