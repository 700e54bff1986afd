import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";

// A test that forgets its sandbox must still not reach the user's own Pi directory.
process.env.PI_CODING_AGENT_DIR = join(tmpdir(), `pi-consort-no-sandbox-${process.pid}`);
process.env.PI_OFFLINE = "1";
// Without this, `ln -s` in Git Bash makes a copy.
process.env.MSYS = "winsymlinks:nativestrict";
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
