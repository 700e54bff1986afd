import { extensionBuild, programBuild } from "../../scripts/bundle.ts";

export default [programBuild("src/main.ts"), extensionBuild("src/companion/index.ts")];
