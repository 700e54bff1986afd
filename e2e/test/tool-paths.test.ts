// Pi does not document how its tools resolve a path, so this asks the real tools of the oldest and the newest Pi.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { listToolPaths, resolveToolPath } from "@pi-consort/kit/pi-workarounds/tool-paths";
import { stubHome, useSandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { downloadedPi, PI_VERSIONS } from "../pi-versions.ts";

const VERSIONS = [PI_VERSIONS.oldest, PI_VERSIONS.current];
/** Each list holds spellings that some Pi takes for one another. */
const SPELLINGS = [
  ["a", "@a", "@@a"],
  ["b c", "b\u3000c", "b\u00a0c", "@b\u2003c"],
  ["it's", "it’s"],
  ["é", "e\u0301"],
  ["l'é", "l’é", "l'e\u0301", "l’e\u0301"],
  ["9 AM.x", "9\u202fAM.x", "9\u00a0AM.x"],
  ["~d", "d", "100%", "e#f"],
];

const spellings = fc.constantFrom(...SPELLINGS);
const cases = fc.tuple(spellings, spellings).chain(([folders, names]) => {
  const path = fc.tuple(fc.constantFrom("", ...folders), fc.constantFrom(...names)).map((parts) => join(...parts));
  return fc.record({
    present: fc.uniqueArray(fc.tuple(fc.constantFrom("project", "project", "home", "twin"), path), { size: "+1" }),
    path,
    start: fc.constantFrom("", "", "", "@", "./", "x/../", "~/", "@~/", "absolute", "url"),
    tool: fc.constantFrom("read", "write", "edit", "ls", "grep", "find"),
  });
});

/** Each entry holds this mark, so that a result tells which one the tool opened. */
const nameOf = (index) => `entry${index}end`;

it.each(VERSIONS)("names the file that the tools of Pi %s open", { timeout: 120_000 }, async (version) => {
  const entry = join(downloadedPi(version), "node_modules/@earendil-works/pi-coding-agent/dist/core/tools/index.js");
  const { createAllTools } = await import(pathToFileURL(entry).href);
  const { root } = useSandbox();
  const top = join(root, "top");
  // An old Pi also varies the working folder, which may lead it to the twin.
  const folders = { project: join(top, "jo's"), twin: join(top, "jo’s"), home: join(top, "home") };
  const cwd = folders.project;
  stubHome(folders.home);
  let found = 0;

  await fc.assert(
    fc.asyncProperty(cases, async ({ present, path, start, tool }) => {
      rmSync(top, { recursive: true, force: true });
      mkdirSync(cwd, { recursive: true });
      const takesFolder = tool === "ls" || tool === "find";
      const entries = [];
      for (const [folder, name] of present) {
        const place = join(folders[folder], name);
        const file = takesFolder ? join(place, nameOf(entries.length)) : place;
        try {
          mkdirSync(dirname(file), { recursive: true });
          writeFileSync(file, `old ${nameOf(entries.length)}`, { flag: "wx" });
          entries.push(place);
        } catch {
          // The name is taken, by a file or a folder.
        }
      }
      const absolute = join(cwd, path);
      const given = { absolute, url: pathToFileURL(absolute).href }[start] ?? start + path;
      const predicted = resolveToolPath(tool, given, cwd, version);
      const covered = VERSIONS.map((other) => listToolPaths(tool, given, cwd, other));

      const edits = [{ oldText: "old", newText: "new" }];
      const args = { path: given, content: "new", edits, pattern: tool === "find" ? "entry*" : "old" };
      const tools = createAllTools(cwd);
      const result = await tools[tool].execute("1", args).catch(() => undefined);
      const isChanged = tool === "write" || tool === "edit";
      const wasOpened = (place) =>
        isChanged
          ? readFileSync(place, "utf8").startsWith("new")
          : result.content[0].text.includes(nameOf(entries.indexOf(place)));

      if (!result) return void expect(tool !== "write" && entries.includes(predicted)).toBe(false);
      // A folder that only holds other entries has no mark of its own.
      if (!isChanged && !entries.includes(predicted)) return void expect(existsSync(predicted)).toBe(true);
      found++;
      expect(wasOpened(predicted)).toBe(true);
      for (const paths of covered) expect(paths).toContain(predicted);
    }),
    { numRuns: 400 },
  );
  expect(found).toBeGreaterThan(100);
});
