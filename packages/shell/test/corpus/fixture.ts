// The small project that the corpus's commands are written for.
import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Sandbox } from "@pi-consort/testkit";

const LOG = "05-01 10:00 INFO user=ann\n05-01 10:01 ERROR user=bob\n05-01 10:02 WARN user=ann\n";

const FILES = {
  ".gitignore": "dist/\n",
  "README.md": "# Shop\n\nInstall it, then start it.\n",
  "config.yaml": "# The server\nport: 8080\n",
  "package.json": { name: "shop", version: "1.0.0", scripts: { test: "vitest" }, dependencies: {} },
  "tsconfig.json": { compilerOptions: { strict: true } },
  "app/models.py":
    "import os\n\nclass Order:\n    def __init__(self):\n        self.lines = []\n\ndef load():\n    pass\n",
  "data/old.log.gz": gzipSync(LOG),
  "data/users.csv": "id,name,age\n1,ann,34\n2,bob,27\n",
  "logs/server.log": LOG,
  "scripts/build.sh": "#!/bin/sh\necho built\n",
  "src/index.ts": 'import { addItem, total } from "./cart";\nexport { addItem, total };\n',
  "src/cart.ts": `export type Item = { price: number };
const items: Item[] = [];
export const addItem = (item: Item) => item.price > 0 && items.push(item);
// TODO: round
export function total() {
  return items.reduce((sum, item) => sum + item.price, 0);
}
`,
  "tests/test_models.py": "from app.models import Order\n\ndef test_new():\n    assert Order().lines == []\n",
};

/** Two commits, a tag, a second branch, one changed file and one that git doesn't know. */
const HISTORY = String.raw`
  tar -cf data/backup.tar README.md
  git init -q --template= -b main
  git config user.name Ann
  git config user.email ann@example.com
  git config maintenance.auto false
  git add -A
  git commit -qm 'Begin the shop'
  git tag v1.0.0
  git branch spike
  printf '# Changes\n## 1.1\nTotals\n' > CHANGELOG.md
  git add -A
  git commit -qm 'Add the changes'
  echo 'It listens on a port.' >> README.md
  echo idea > scratch.txt
`;

export function createProject(sandbox: Sandbox): void {
  for (const [path, content] of Object.entries(FILES)) sandbox.write(`project/${path}`, content);
  execFileSync("bash", ["-ec", HISTORY], { cwd: sandbox.cwd, env: sandbox.env });
}

/** Each path with its mode and content. Left out is git's index, in which even `git status` refreshes file times. */
export function describeFiles(folder: string): string {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path !== join(".git", "index"))
    .sort()
    .map((path) => {
      const stats = lstatSync(join(folder, path));
      return `${path} ${stats.mode} ${stats.isFile() ? readFileSync(join(folder, path), "base64") : ""}`;
    })
    .join("\n");
}
