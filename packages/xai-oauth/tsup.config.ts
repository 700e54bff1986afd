import { extensionBuild, libraryBuild } from "../../scripts/bundle.ts";

export default [extensionBuild("src/register.ts", "src/index.pocket.mjs"), libraryBuild("src/library.ts")];
