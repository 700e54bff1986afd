import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { followLinks } from "../src/files/follow-links.ts";

it("follows links as the system does, also to what is missing, and ends in a loop", () => {
  const sandbox = useSandbox();
  const { root } = sandbox;
  sandbox.write("a/b/file", "");
  for (const [name, target] of Object.entries({ deep: "a/b", dangling: "deep/new", loop: "loop" }))
    symlinkSync(target, join(root, name));
  const followed = ["deep/file", "deep/../x/y", "dangling", "dangling/z", "loop"].map((path) =>
    followLinks(`${root}/${path}`),
  );
  expect(followed).toEqual(["a/b/file", "a/x/y", "a/b/new", "a/b/new/z", "loop"].map((path) => join(root, path)));
});
