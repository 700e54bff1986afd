import { type ExtensionAPI, VERSION } from "@earendil-works/pi-coding-agent";
import { isTooOld, OLDEST_PI } from "./pi-version.ts";
import { tell } from "../commands/report.ts";

/** What Pi reports when a host has bundled it without its manifest. */
const UNKNOWN = "0.0.0";

/** On a Pi that is too old, the extension stays off and says why. A throw would keep Pi from starting. */
export function onSupportedPi<Result>(
  name: string,
  factory: (pi: ExtensionAPI) => Result,
): (pi: ExtensionAPI) => Result | undefined {
  if (VERSION === UNKNOWN || !isTooOld(VERSION)) return factory;
  const message = `@pi-consort/${name} is off: it needs Pi ${OLDEST_PI} or newer, and this is ${VERSION}. Run "pi update".`;
  return (pi) => void pi.on("session_start", (_event, ctx) => tell(ctx, message, "warning"));
}
