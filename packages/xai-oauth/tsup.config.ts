import { extensionBuild, libraryBuild } from "../../scripts/bundle.ts";

export default [extensionBuild("src/index.ts"), libraryBuild("src/library.ts")];
