import { libraryBuild } from "../../scripts/bundle.ts";

export default libraryBuild("src/index.ts", "src/prompt.ts");
