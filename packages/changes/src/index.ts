// Pi's entry in a clone. A git install has a build of register.ts, which starts faster than the source.
import { existsSync } from "node:fs";

const file = existsSync(`${import.meta.dirname}/../prebuilt/index.ts`) ? "../prebuilt/index.ts" : "./register.ts";

export default ((await import(file)) as typeof import("./register.ts")).default;
