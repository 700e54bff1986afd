import { extensionBuild, libraryBuild } from "../../scripts/bundle.ts";

export default [libraryBuild("src/index.ts"), extensionBuild("src/register.ts", "src/extension.pocket.mjs")];
