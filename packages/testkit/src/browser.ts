import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";

/** On macOS and Windows, Chrome is not on PATH. */
const INSTALLED_CHROMES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:/Program Files/Google/Chrome/Application/chrome.exe",
];

/** The Chromium on PATH, or the one that `CHROMIUM` names. Its headless shell opens a page for a quarter of the work.
 * With `FIREFOX` set to a stock Firefox's path, that instead.
 * Playwright 1.65 and later send a command that Firefox 157 does not know.
 * `loopbackNames` are host names that lead to this computer, without being a secure context as `localhost` is. */
export function launchBrowser({ loopbackNames = [] }: { loopbackNames?: string[] } = {}): Promise<Browser> {
  if (process.env.FIREFOX) {
    const firefoxUserPrefs = { "network.dns.localDomains": loopbackNames.join(",") };
    return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, firefoxUserPrefs });
  }
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = [
    process.env.CHROMIUM ?? "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
  ]
    .flatMap((name) => folders.map((folder) => resolve(folder, name)))
    .concat(INSTALLED_CHROMES)
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("Found no Chromium or Chrome. Install one, or put its path in CHROMIUM.");
  const rules = loopbackNames.map((name) => `MAP ${name} 127.0.0.1`).join(",");
  const naming = rules ? [`--host-resolver-rules=${rules}`, "--no-proxy-server"] : [];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...naming] });
}
