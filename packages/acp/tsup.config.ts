import { extensionBuild, programBuild } from "../../scripts/bundle.ts";
import { withShellParser } from "../../scripts/bundle-shell-parser.ts";

export default [programBuild("src/main.ts"), ...withShellParser(extensionBuild("src/companion/index.ts"))];
