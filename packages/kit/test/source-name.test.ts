import { expect, it } from "vitest";
import { sourceName } from "../src/source-name.ts";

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
