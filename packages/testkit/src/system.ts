import { join } from "node:path";

export const IS_WINDOWS = process.platform === "win32";
export const IS_LINUX = process.platform === "linux";

/** Without these, Windows programs can't open a socket, run a `.cmd` file or find Git Bash. */
const INHERITED = ["SystemRoot", "SystemDrive", "ComSpec", "PATHEXT", "ProgramFiles", "TEMP", "TMP", "MSYS"];

/** What a child needs on Windows, where `HOME` does not say where home is. */
export function windowsVariables(home: string): Record<string, string> {
  return {
    ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name] ?? ""])),
    USERPROFILE: home,
    APPDATA: join(home, "AppData/Roaming"),
    LOCALAPPDATA: join(home, "AppData/Local"),
  };
}
