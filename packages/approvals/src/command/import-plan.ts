// Which of Claude Code's settings go into which approvals file, and what is lost on the way. It writes nothing.
import { globSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ApprovalMode } from "@pi-consort/contracts";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { relativeInside } from "@pi-consort/kit/files/inside-folder";
import { askGit, holdsHome } from "@pi-consort/kit/files/project-root";
import { DamagedFileError } from "@pi-consort/kit/json-file";
import { isLooser } from "../mode.ts";
import { findMainCheckout } from "@pi-consort/kit/config/personal";
import { listRuleFolders, personalFilePath, projectFilePath, userFilePath } from "../paths.ts";
import { createRunsLaterTest } from "../policy/protected-files.ts";
import type { Rule, RuleText } from "../rules/rule.ts";
import { toRulePath } from "../rules/windows-paths.ts";
import type { Snapshot } from "../store/index.ts";
import { findMode } from "../store/layers.ts";
import { keyOf, readRuleFile } from "../store/rule-file.ts";
import { type ClaudeSettings, readClaudeSettings } from "./claude-settings.ts";
import { planSandboxImport, type SandboxImport, type Source } from "./sandbox-plan.ts";

export interface FileImport {
  path: string;
  from: string[];
  add: RuleText[];
  mode: ApprovalMode | undefined;
}

export interface ImportPlan {
  /** Where it looked. */
  sources: string[];
  /** Empty if it found no settings. */
  files: FileImport[];
  usesSandbox: boolean;
  sandboxFiles: SandboxImport[];
  losses: string[];
  leftOut: string[];
}

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
const LOCAL_FILE = ".claude/settings.local.json";
const SHARED_FILE = ".claude/settings.json";
const ALLOWS_ANY_REMOVAL = /^Bash(\((\*|rm(dir)?\b.*\*)\))?$/;

/** In the order in which Claude Code heeds their modes. */
function listSources({ cwd, root }: Snapshot, managedFolder: string): Source[] {
  // In these files, Claude Code counts `/path` from the folder of the file.
  const forAllProjects = (folder: string, name: string): Source => {
    const fromHome = relativeInside(homedir(), folder);
    return { path: join(folder, name), to: userFilePath(), anchor: fromHome ? `~/${fromHome}` : toRulePath(folder) };
  };
  const managed = ["managed-settings.json", ...globSync("managed-settings.d/*.json", { cwd: managedFolder }).sort()];
  const user = forAllProjects(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json");
  const folders = listRuleFolders(cwd).filter((folder) => folder === cwd || !holdsHome(folder));
  const project = folders.reverse().flatMap((folder): Source[] => [
    ...[...new Set([followLinks(folder), folder === root ? findMainCheckout(root) : followLinks(folder)])].map(
      (checkout) => ({
        path: join(checkout, LOCAL_FILE),
        // One that is committed came with the repository, so it is not the user's word.
        to: askGit(checkout, "ls-files", LOCAL_FILE) ? projectFilePath(folder) : personalFilePath(folder),
        folder,
      }),
    ),
    { path: join(folder, SHARED_FILE), to: projectFilePath(folder), folder },
  ]);
  return [
    ...managed.reverse().map((name) => ({ ...forAllProjects(managedFolder, name), isManaged: true })),
    ...project.filter(({ path }) => followLinks(path) !== followLinks(user.path)),
    user,
  ];
}

type Found = Source & ClaudeSettings;

/** Takes out what another file's setting switches off in Claude Code. */
function applyPrecedence(found: Found[]): Found[] {
  const forbidsBypass = found.some((one) => one.forbidsBypass);
  const isManagedAlone = found.some((one) => one.isManaged && one.allowsAlone);
  const hasManagedMode = found.some((one) => one.isManaged && one.mode);
  return found.map((one) => {
    const isBypassVoid = one.mode === "unrestricted" && (forbidsBypass || one.folder !== undefined);
    return {
      ...one,
      mode: isBypassVoid || (hasManagedMode && !one.isManaged) ? undefined : one.mode,
      rules: one.rules.filter(({ list }) => list !== "allow" || one.isManaged || !isManagedAlone),
    };
  });
}

/** The mode that the files will give. A project's file that changes loses its trust. */
function predictMode({ cwd, user, personal, projects }: Snapshot, files: FileImport[]): ApprovalMode {
  const predict = (path: string, keepsTrust: boolean): { mode: ApprovalMode | undefined; isTrusted: boolean } => {
    const now = [{ ...user, isTrusted: true }, ...personal, ...projects].find((file) => file.path === path);
    const next = files.find((file) => file.path === path && (file.mode || file.add.length > 0));
    return { mode: next?.mode ?? now?.mode, isTrusted: now?.isTrusted === true && (keepsTrust || !next) };
  };
  const folders = listRuleFolders(cwd);
  return findMode({
    user: predict(user.path, true),
    personal: folders.map((folder) => predict(personalFilePath(folder), true)),
    projects: folders.map((folder) => predict(projectFilePath(folder), false)),
  });
}

/** Throws if a file that it would change is damaged. */
export function planImport(
  snapshot: Snapshot,
  toolNames: readonly string[],
  managedFolder = MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code",
): ImportPlan {
  const { cwd, root, personalPath } = snapshot;
  const runsLater = createRunsLaterTest(cwd, root);
  const namesProtectedFile = ({ target }: Pick<Rule, "target">): boolean =>
    target.kind === "file" && target.pattern !== undefined && runsLater(target.pattern.asPath());
  const sources = listSources(snapshot, managedFolder);
  const found = applyPrecedence(
    sources.flatMap((source) => {
      const { path, folder = cwd, anchor } = source;
      const settings = readClaudeSettings(path, { cwd: folder, toolNames, anchor, namesProtectedFile });
      return settings ? { ...source, ...settings } : [];
    }),
  );
  const setsMode = found.find(({ mode }) => mode);
  const modeThere = setsMode?.mode ?? "ask";
  const byFile = Map.groupBy(found, ({ to }) => to);
  // Where nothing names a mode, Claude Code starts in auto and has each call judged. Pi would just run it.
  const askIn = byFile.has(userFilePath()) || found.length === 0 ? userFilePath() : personalPath;
  const needsMode = askIn === userFilePath() || (!snapshot.user.mode && !setsMode);
  if (found.length > 0 && needsMode && !byFile.has(askIn)) byFile.set(askIn, []);
  const files = [...byFile].map(([path, from]): FileImport => {
    const before = readRuleFile(path, from[0]?.folder ?? cwd);
    if (before.damage.length > 0) throw new DamagedFileError(before.damage);
    const present = new Set(before.rules.map(keyOf));
    const rules = new Map(from.flatMap((one) => one.rules).map((rule) => [keyOf(rule), rule]));
    const mode = from.find((one) => one.mode)?.mode ?? (needsMode && path === askIn ? "ask" : undefined);
    // A mode that the user has set here is neither replaced nor loosened.
    return {
      path,
      from: from.map((one) => one.path),
      add: [...rules].flatMap(([key, rule]) => (present.has(key) ? [] : rule)),
      mode: before.mode || (mode && isLooser(mode, snapshot.user.mode ?? mode)) ? undefined : mode,
    };
  });

  const modeHere = predictMode(snapshot, files);
  const allowsRemoval = found.some(({ rules }) =>
    rules.some(({ list, text }) => list === "allow" && ALLOWS_ANY_REMOVAL.test(text)),
  );
  const below = askGit(cwd, "ls-files", "-z", "--", `*/${SHARED_FILE}`).split("\0").filter(Boolean);
  const usesSandbox = found.some((one) => one.sandbox?.isConfigured);
  const sandbox = planSandboxImport(usesSandbox ? found : [], root);
  const wasAuto = (!setsMode || setsMode.isAuto) && !found.some(({ forbidsAuto }) => forbidsAuto);
  const losses = [
    ...found.flatMap((one) => one.losses),
    ...sandbox.losses,
    ...below.map((path) => `${join(cwd, path)}: it is below Pi's folder. Start Pi there, and import again.`),
    isLooser(modeHere, modeThere) &&
      `The mode stays ${modeHere}, as you have set it. There ${wasAuto ? "it was auto, in which a model judges calls" : `it was like ${modeThere}`}.`,
    modeThere !== "unrestricted" &&
      "Reads outside the project, and look-ups such as gh pr view, run without a question.",
    (allowsRemoval || modeHere === "unrestricted") &&
      "Where rm is allowed, it runs on any folder. Claude Code still asked about the project, your home folder and the root.",
  ];
  return {
    sources: sources.map(({ path }) => path),
    files,
    usesSandbox,
    sandboxFiles: sandbox.files,
    losses: losses.filter((line) => line !== false),
    leftOut: [...found.flatMap((one) => one.leftOut), ...sandbox.leftOut],
  };
}
