import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { useSandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { isReadOnlyCommand } from "../src/read-only.ts";

const lines = (text) =>
  text
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll("⏎", "\n"));

const READING = lines(String.raw`
  ls -la src
  cd src && cat a.txt | head -5
  grep -rn "rm -rf; x" . 2>/dev/null | sort -u | wc -l
  rg -n 'a > b' --glob '*.ts' src 2>&1
  git -C src --no-pager log --oneline -5; git status --short
  git diff HEAD~1 -- src/*.ts
  git branch -a
  git branch --contains main
  git config --get user.name
  git stash list
  find . -name '*.ts' -not -path './node_modules/*' | xargs wc -l
  sed -n '1,20p;/x/p' a.txt
  sed -e 's/a/b/g' -e '$d' a.txt
  awk -F, '$2 > 3 { print $1 }' a.txt
  for file in *.txt; do echo "$file"; head -1 "$file"; done
  [ -f a.txt ] && echo yes || echo no
  [[ -d src ]] && ls
  LC_ALL=C timeout 5 /usr/bin/sort -r a.txt
  echo "$(pwd)" # rm -rf .
  diff <(sort a.txt) <(sort -r a.txt)
  cat <<'END'⏎$(touch made)⏎END
  sh -c 'ls | wc -l'
  command -v node
  time ls
  env LC_ALL=C sort a.txt
  find . -name '*.txt' -exec sh -c 'wc -l "$1"' _ {} \;
  f=a.txt; [ ! -d "$f" ] && [ "$f" != b ] && printf -- '%s\n' "$f"
  sort ./*.txt
  ls >&2
`);

/** Each of these really makes the file `made`. */
const WRITING = lines(String.raw`
  touch made
  ls > made
  ls >> made
  ls &> made
  ls >& made
  ls 3<> made
  { ls; } > made
  ls; touch made
  ls & touch made; wait
  ls⏎touch made
  to\⏎uch made
  echo $(touch made)
  echo "${"`touch made`"}"
  cat <(touch made)
  cat <<END⏎$(touch made)⏎END
  echo ${"${x:-$(touch made)}"}
  x='a[$(touch made)]'; echo $((x))
  [[ 'a[$(touch made)]' -eq 0 ]]
  test -v 'a[$(touch made)]'
  printf -v 'a[$(touch made)]' x
  x='$(touch made)'; echo ${"${x@P}"}
  ls() { touch made; }; ls
  c=touch; $c made
  o=-o; sort $o made a.txt
  sort {-o,made} a.txt
  sort -ro made a.txt
  sort --out=made a.txt
  uniq a.txt made
  sed -n 'w made' a.txt
  sed -n 's/a/b/w made' a.txt
  sed -n -e p -e 'e touch made' a.txt
  sed -n 's/[/]*a/b/w made' a.txt
  awk '{ print > "made" }' a.txt
  awk 'BEGIN { system("touch made") }'
  find . -name a.txt -exec touch made \;
  find . -fprint made
  echo made | xargs touch
  echo -o made a.txt | xargs sort
  env touch made
  timeout 5 nice touch made
  sh -c 'touch made'
  ls | tee made
  git diff --no-index --output=made a.txt /dev/null
  git -c alias.status2='!touch made' status2
  PATH=. ls
  ./ls
  if true; then touch made; fi
  case a in a) touch made ;; esac
  sort *made a.txt
  sort -[o]made a.txt
  awk '{ print $1 "}" > "made" }' a.txt
  awk '/"/ { } { print > "made" } /"/' a.txt
  find . -name a.txt -exec cat {} \; -exec sort -o made {} \;
  find . -name a.txt -exec uniq {} made \;
  echo 'w made' | xargs -I{} sed -n {} a.txt
  echo 'touch made' | xargs -I{} sh -c {}
  echo touch made | xargs env
  f='x -o -v a[$(touch${"${IFS}"}made)]'; IFS=' '; [ -f $f ]
  o=-v; [ "$o" 'a[$(touch made)]' ]
  read 'a[$(touch made)]' < a.txt
  export PATH=.; ls
  echo . | { read PATH; ls; }
  set -k; env ls PATH=.:/usr/bin:/bin
  env PATH=. ls
  pushd -n -- -omade; sort ~1 a.txt
  tar -tf a.txt --index-file=made -v
`);

const OTHERS = lines(String.raw`
  rm -rf build
  uniq *.txt
  xxd *.bin
  npm test 2>&1 | tail -5
  sed -i s/a/b/ a.txt
  sed -ni p a.txt
  find . -delete
  git branch new
  git branch -D old
  git tag v1
  git stash
  git config user.name x
  git remote add a b
  git checkout .
  rg --pre ./x a
  fd -x rm
  date -s tomorrow
  sudo ls
  GIT_PAGER=x git log
  ls "unclosed
  echo $(ls "unclosed)
  constructor
  git constructor
  git branch --format -l new
  git -C a* log
  git log -S -- $x
  git remote -- $x
  git config user.name --global
  git symbolic-ref -d HEAD
  sed -n 's/[]/]/p;s,/w made,x,' a.txt
  sed 'w made' -e p
  awk a* b
  printf a* PATH
  xxd a.txt -made
  printf -- %n PATH
  printf %ln PATH
  echo x 1< a.txt > /dev/stdout
  echo x < a.txt >&0 > /dev/stdout
  cat < /dev/tcp/example.com/80
  cat < "$f"
  sh -c '[[ a > made ]]'
  sh -c 'ls &> /dev/null touch made'
  npm_config_logs_dir=. npm ls
  pip list --log made
  python3 -m pip list
  ./node --version
  tar -tf host:a.tar
  unzip a.zip
  gzip -d a.gz
  date 01010000
  find . -exec cat {}
`);

function makesFile(command) {
  const sandbox = useSandbox();
  sandbox.write("project/a.txt", "a\nb\n");
  sandbox.write("project/-omade", "");
  spawnSync("chmod", ["+x", sandbox.write("project/ls", "#!/bin/sh\n: > made\n")]);
  spawnSync("bash", ["-c", command], { cwd: sandbox.cwd, env: sandbox.env, input: "" });
  return existsSync(join(sandbox.cwd, "made"));
}

it.each(READING)("%j only reads", (command) => {
  expect([isReadOnlyCommand(command), makesFile(command)]).toEqual([true, false]);
});

it.each(WRITING)("%j writes, as bash shows", (command) => {
  expect([isReadOnlyCommand(command), makesFile(command)]).toEqual([false, true]);
});

it.each(OTHERS)("%j is not known to only read", (command) => expect(isReadOnlyCommand(command)).toBe(false));

it("one part that writes is enough, however it is joined to the rest", async () => {
  const joined = fc.constantFrom(
    (a, b) => `${a}\n${b}`,
    (a, b) => `{ ${a}\n} && { ${b}\n}`,
    (a, b) => `( ${a}\n) | ( ${b}\n)`,
    (a, b) => `while ${a}\ndo ${b}\ndone`,
    (a, b) => `echo "$( ${a}\n)" <( ${b}\n)`,
  );
  const [reading, writing] = [READING, WRITING].map((list) => fc.constantFrom(...list));
  await fc.assert(
    fc.property(joined, reading, reading, writing, (join, a, b, c) => {
      expect([join(a, b), join(a, c), join(c, b)].map(isReadOnlyCommand)).toEqual([true, false, false]);
    }),
    { numRuns: 500 },
  );
});

it("answers for any text, however odd, deep or long", async () => {
  const pieces = fc.constantFrom(..."ls|cd /p|$(|)|`|\"|'|\\|\n|<<E|E|;|&&|{|}|[[|$((|>| ".split("|"));
  await fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 30, size: "max" }), (command) => {
      expect(isReadOnlyCommand(command)).toBeTypeOf("boolean");
    }),
    { numRuns: 2000 },
  );
  for (const command of ["$(".repeat(20_000), "(".repeat(20_000), `${"env ".repeat(20_000)}ls`, "ls ".repeat(400_000)])
    expect(isReadOnlyCommand(command)).toBe(false);
});
