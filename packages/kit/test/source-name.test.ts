import { useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { formerSourceName, sourceName } from "../src/extension/source-name.ts";

it.each([
  [{ path: "builtin:read", source: "builtin" }, "builtin"],
  [{ path: "/home/u/.pi/agent/extensions/notes.ts", source: "auto" }, "notes"],
  [{ path: "C:\\pi\\extensions\\my notes\\index.ts", source: "local" }, "my-notes"],
  [{ path: "/x/node_modules/@me/pi-web/dist/a.js", source: "npm:@me/pi-web@1.2.0", origin: "package" }, "pi-web"],
  [
    { path: "/git/repo/packages/pi-web/src/extension.ts", source: "git:u:secret@host/repo", origin: "package" },
    "pi-web",
  ],
])("sourceName of %j is %s", (info, name) => expect(sourceName(info)).toBe(name));

it.each([
  ["checkout/dist/bundle.js", { checkout: "@me/helpers" }, "helpers", "bundle"],
  ["checkout/lib/esm/plugin.mjs", { checkout: "helpers", "checkout/lib/esm": undefined }, "helpers", "plugin"],
  ["checkout/out/bundle.js", { checkout: "helpers", "checkout/out": "helpers" }, "helpers", "bundle"],
  ["checkout/build/index.js", { checkout: "helpers" }, "helpers", "checkout"],
  ["helpers/dist/bundle.js", {}, "helpers", "bundle"],
  ["me/lib/notes.ts", {}, "notes", "notes"],
  ["app/build/site/.pi/extensions/notes.ts", { app: "app", "app/build/site": "site" }, "notes", "notes"],
])("the entry %s with the manifests %j is %s, and was %s", (entry, manifests, name, former) => {
  const sandbox = useSandbox();
  for (const [folder, name] of Object.entries(manifests)) sandbox.write(`${folder}/package.json`, { name });
  const info = { path: sandbox.write(entry, ""), source: "local" };
  expect([sourceName(info), formerSourceName(info)]).toEqual([name, former]);
});
