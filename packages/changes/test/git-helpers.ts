import { execFileSync } from "node:child_process";
import { CALL_FILES_ENTRY } from "@pi-consort/session-model/records";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { afterAll, expect } from "vitest";
import { bash, createProject, setLimits, start } from "./helpers.ts";
import { holdLooks, reachWait, WAIT_FOR_GO } from "./long-call.ts";

/** `side` changes b and adds e, `clash` conflicts with main in a, and the remote is three commits ahead of main. */
const REPOSITORY = String.raw`
  git init -q -b main; for name in a b c; do seq -f "$name %g" 12 > $name; done; git add -A; git commit -qm one
  git switch -qc side; sed -i '3a side' b; echo side > e; git add -A; git commit -qm side
  git switch -qc clash main; sed -i '1s/.*/clash/' a; git commit -qam clash
  git switch -q main; sed -i '1s/.*/main/' a; git commit -qam two
  git init -q --bare ../remote; git remote add origin ../remote
  for n in 1 2 3; do echo $n >> c; git commit -qam "theirs $n"; done
  git push -qu origin main; git reset -q --hard HEAD~3; git update-ref refs/remotes/origin/main HEAD
  rm -f .git/hooks/*.sample ../remote/hooks/*.sample
  printf '#!/bin/sh\n${WAIT_FOR_GO}\n' > ../slow; chmod +x ../slow
`;
const STATE = `git rev-parse HEAD --symbolic-full-name HEAD; git ls-files -sv; git stash list --format='%H %gs'
  git for-each-ref --format='%(refname) %(objectname) %(upstream)' refs/heads refs/tags; git status | grep -v '^Your branch\\|^and have\\|^  (\\|^$\\|^HEAD detached'`;

let original;
afterAll(() => original?.dispose());

/** A script that copies that repository, which takes thirty gits to make. */
function copyRepository() {
  if (!original) {
    original = new Sandbox();
    original.write(".gitconfig", "[user]\nname = A\nemail = a@example.com\n");
    execFileSync("bash", ["-ec", REPOSITORY], { cwd: original.cwd, env: original.env, stdio: "pipe" });
  }
  const root = original.root.replaceAll("\\", "/");
  return `cp -R '${root}'/{project,remote,slow} ..; git update-index -q --refresh`;
}

/** A real Pi in a repository. `setup` runs after the usual one, unless `isBare` leaves that out. */
export async function startInRepository(setup = "", { isBare = false, ...options } = {}) {
  const t = await start(createProject(`exec 2>/dev/null\n${isBare ? "" : copyRepository()}\n${setup}`), options);
  t.state = (folder = ".") => ({ git: t.shell(`set +e; cd ${folder}; exec 2>&1; ${STATE}`), files: t.tree() });
  t.run = (...commands) => t.turn(...commands.map((one) => (typeof one === "string" ? bash(one) : one)));
  t.entries = () =>
    t.pi.session.sessionManager.getBranch().flatMap((one) => (one.customType === CALL_FILES_ENTRY ? one.data : []));
  t.words = () => t.entries().flatMap(({ git = [] }) => git);
  /** `../slow` in the command stands for a test run, during which the user does `work`. */
  t.runSlowly = async (command, work, briefMs = 0) => {
    setLimits({ briefMs });
    holdLooks();
    const turn = t.run(command);
    await reachWait(t.sandbox);
    t.shell(`exec 2>&1; ${work}; touch ../go`);
    await turn;
  };
  /** The undo gives this state, and a redo and a second undo are exact. */
  t.expectUndo = async (state, folder) => {
    const now = t.state(folder);
    const told = await t.command("/undo");
    expect(t.state(folder), told).toEqual(state);
    const retold = await t.command("/redo");
    expect(t.state(folder), retold).toEqual(now);
    await t.command("/undo");
    expect(t.state(folder)).toEqual(state);
    return told;
  };
  /** The undo changes nothing, and says why. */
  t.expectRefusal = async (reason, folder) => {
    const now = t.state(folder);
    const told = await t.command("/undo");
    expect(t.state(folder), told).toEqual(now);
    expect(`${t.questions.at(-1)}\n${told}`).toContain(reason);
  };
  return t;
}
