import type { ExtensionFactory } from "@earendil-works/pi-coding-agent";

/** The `prebuilt/index.mjs` that a git install writes for each extension. */
export interface Prebuilt {
  /** Takes the `import` of a file that Pi loaded, since only that finds Pi's own modules. */
  load(importer: (name: string) => Promise<unknown>): Promise<ExtensionFactory>;
}
