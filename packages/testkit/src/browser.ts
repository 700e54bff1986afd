import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The Chromium on PATH, or the one that `CHROMIUM` names. */
export function launchBrowser(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = [process.env.CHROMIUM ?? "chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => resolve(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("No Chromium on PATH. scripts/test installs it.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
