import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { withProgress } from "@pi-consort/kit/terminal/progress";
import { report, type Report } from "@pi-consort/kit/commands/report";
import { count, messageOf, oneLine } from "@pi-consort/session-model/text";
import { usage } from "@pi-consort/kit/commands/usage";
import { connect } from "../api/connection.ts";
import { Fault } from "../api/faults.ts";
import { CLIENT, CONFIG_FILE, type Settings } from "../settings.ts";
import { isXai, NEEDS_XAI_MODEL, type XaiSession } from "../state.ts";
import { saveFile } from "../tools/files.ts";
import { type Billing, fetchBilling } from "./billing.ts";
import { footerText, usageCsv, usageReport } from "./views.ts";

const STATUS_KEY = "xai-usage";
const FOOTER_MS = 60_000;
const VERSION_REFUSED = `Usage is not available: only xAI's subscription proxy has it, and that refuses this client's version (${CLIENT.version}). Signing in again won't help. See your usage at grok.com.`;

async function billingOf({ settings }: XaiSession, ctx: ExtensionContext, signal: AbortSignal): Promise<Billing> {
  return fetchBilling((await connect(settings, ctx)).client, settings.proxyUrl, signal);
}

export function hideFooter(session: XaiSession, ctx: ExtensionContext): void {
  delete session.footer;
  ctx.ui.setStatus(STATUS_KEY, undefined);
}

export async function refreshFooter(session: XaiSession, ctx: ExtensionContext): Promise<void> {
  const { footer, ended } = session;
  if (!footer || Date.now() - footer.askedAt < FOOTER_MS) return;
  footer.askedAt = Date.now();
  const billing = await billingOf(session, ctx, ended).catch(() => undefined);
  if (ended.aborted || session.footer !== footer) return;
  if (billing && billing.userId !== footer.userId) hideFooter(session, ctx);
  else ctx.ui.setStatus(STATUS_KEY, billing ? footerText(billing) : "xAI usage unknown");
}

async function answer(session: XaiSession, line: string, ctx: ExtensionContext): Promise<Report> {
  const refuse = (text: string): Report => ({ text, level: "error" });
  if (line === "status off") hideFooter(session, ctx);
  if (line === "status" || line === "status off")
    return { text: `The usage footer is ${session.footer ? "on" : "off"}.` };
  if (!["", "csv", "status on"].includes(line)) return usage("/xai-usage [csv | status [on|off]]", line);
  if (!isXai(ctx.model)) return refuse(NEEDS_XAI_MODEL);
  if (!ctx.modelRegistry.isUsingOAuth(ctx.model as Model<Api>)) {
    return refuse("Usage needs a subscription sign-in: use /login. An API key's usage is at console.x.ai.");
  }
  const billing = await withProgress(ctx, "Asking xAI…", session.ended, (signal) => billingOf(session, ctx, signal));
  if (line === "") return usageReport(billing);
  if (line === "csv") {
    const rows = billing.history.length + (billing.current ? 1 : 0);
    return {
      text: `Saved ${count(rows, "row")} as CSV.`,
      detail: await saveFile(ctx, "usage", "csv", usageCsv(billing)),
    };
  }
  session.footer = { userId: billing.userId, askedAt: Date.now() };
  ctx.ui.setStatus(STATUS_KEY, footerText(billing));
  return { text: "The usage footer is on, until the model, account or session changes." };
}

function failure({ route }: Settings, error: unknown): Report {
  if (error instanceof Fault && error.kind === "version") {
    const whatWorks =
      route === "api"
        ? "Chat and tools use the public API, so this does not affect them."
        : `Chat and text tools need the public API too: set "route": "api" in ${CONFIG_FILE}, then /reload.`;
    return { text: `${VERSION_REFUSED} ${whatWorks}`, level: "error" };
  }
  if (error instanceof Fault) return { text: error.text, detail: error.detail ?? "", level: "error" };
  if (error instanceof Error && error.name === "AbortError") return { text: "Cancelled." };
  return { text: "The usage could not be fetched.", detail: messageOf(error), level: "error" };
}

export async function runUsageCommand(session: XaiSession, args: string, ctx: ExtensionContext): Promise<void> {
  const outcome = await answer(session, oneLine(args).toLowerCase(), ctx).catch((error: unknown) =>
    failure(session.settings, error),
  );
  if (!session.ended.aborted) report(session.pi, ctx, outcome);
}
