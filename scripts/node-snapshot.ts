// The tests start Node some thousand times. conda-forge's build lacks the start-up snapshot that the official one has,
// which costs each Pi a fifth of its start.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";

/** The argument that has this Node start from a snapshot, or none if it has its own. It fits only these V8 flags. */
export function prepareNodeSnapshot(flags: string[] = []): string[] {
  if ((process.config.variables as { node_use_node_snapshot?: boolean }).node_use_node_snapshot) return [];
  const folder = join(import.meta.dirname, "../node_modules/.cache/node-snapshot");
  const file = join(folder, hash("sha1", JSON.stringify([process.execPath, process.versions, flags])));
  if (!existsSync(file)) {
    // Another package's tests may be making it too.
    const draft = `${file}.${process.pid}`;
    mkdirSync(folder, { recursive: true });
    // Node's own build makes it so. With more modules in it, a worker thread aborts when it loads `net`.
    const args = [...flags, "--snapshot-blob", draft, "--build-snapshot", "node:generate_default_snapshot"];
    execFileSync(process.execPath, args, { env: { ...process.env, NODE_OPTIONS: "" } });
    renameSync(draft, file);
  }
  return [`--snapshot-blob=${file}`];
}
