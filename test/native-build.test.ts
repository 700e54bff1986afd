// What Node imports natively stays loaded across /reload, and has no way of its own to Pi's modules.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { startTerminal, useSandbox } from "../packages/testkit/src/index.ts";
import { nativeChunks } from "../scripts/bundle-native.ts";

const MAIN = `import { VERSION as version } from "@earendil-works/pi-coding-agent";
export default (pi) => pi.registerCommand("say", {
  handler: async (_args, ctx) => ctx.ui.notify((await import("./lazy.ts")).say() + " in a " + typeof version),
});`;

const lazyPart = (word) => `import * as tui from "@earendil-works/pi-tui";
export const say = () => "${word} is " + tui.visibleWidth("${word}") + " wide";`;

async function buildInto(sandbox, lazy) {
  const outdir = join(sandbox.root, "extension");
  sandbox.write("source/lazy.ts", lazy);
  // As in a package that is a library too.
  sandbox.write("source/package.json", { sideEffects: false });
  const { outputFiles, warnings } = await build({
    entryPoints: [sandbox.write("source/main.ts", MAIN)],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    write: false,
    logLevel: "silent",
    plugins: [nativeChunks],
  });
  expect(warnings).toEqual([]);
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir);
  for (const { path, contents } of outputFiles) writeFileSync(path, contents);
  return join(outdir, "index.ts");
}

it("finds Pi's modules with no copy near, and after an update asks for /reload, which runs the new code", async () => {
  const sandbox = useSandbox();
  const pi = await startTerminal(sandbox, { extensions: [await buildInto(sandbox, lazyPart("old"))] });
  pi.submit("/say");
  await pi.see("old is 3 wide in a string");
  const reload = async (times) => {
    pi.submit("/reload");
    await pi.ready(times);
    await pi.see("Reloaded");
  };
  await buildInto(sandbox, lazyPart("skipped"));
  await reload(2);
  await buildInto(sandbox, lazyPart("newer"));
  pi.submit("/say");
  await pi.see(/updated or removed while Pi was running\.\s+Type\s+\/reload/);
  await reload(3);
  await pi.seeGo("updated or removed");
  pi.submit("/say");
  await pi.see("newer is 5 wide in a string");
});

it("refuses an import of Pi that it can't route", async () => {
  const lazy = `import tui from "@earendil-works/pi-tui"; export const say = () => tui;`;
  await expect(buildInto(useSandbox(), lazy)).rejects.toThrow("Import Pi's modules by name");
});
