import { extensionBuild } from "../../scripts/bundle.ts";
import { withShellParser } from "../../scripts/bundle-shell-parser.ts";

export default withShellParser(extensionBuild("src/index.ts"));
