import { type ExtensionAPI, VERSION } from "@earendil-works/pi-coding-agent";
import { isTooOld, OLDEST_PI } from "./pi-version.ts";
import { tell } from "../commands/report.ts";

/** On a Pi that is too old, the extension stays off and says why. A throw would keep Pi from starting. */
export function onSupportedPi<Result>(
  name: string,
  factory: (pi: ExtensionAPI) => Result,
): (pi: ExtensionAPI) => Result | undefined {
  if (!isTooOld(VERSION)) return factory;
  const message = `@pi-consort/${name} is off: it needs Pi ${OLDEST_PI} or newer, and this is ${VERSION}. Run "pi update".`;
  return (pi) => void pi.on("session_start", (_event, ctx) => tell(ctx, message, "warning"));
}
