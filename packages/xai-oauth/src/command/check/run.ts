import { type ExtensionContext, VERSION } from "@earendil-works/pi-coding-agent";
import { ask } from "@pi-consort/kit/prompts/ask";
import { withProgress } from "@pi-consort/kit/terminal/progress";
import type { Report } from "@pi-consort/kit/commands/report";
import { count } from "@pi-consort/session-model/text";
import { connect, type Connection } from "../../api/connection.ts";
import { Fault } from "../../api/faults.ts";
import { CLIENT, CONFIG_FILE } from "../../settings.ts";
import { isXai, NEEDS_XAI_MODEL, waitingJobs, type XaiSession } from "../../state.ts";
import { describeFailure, failed, type Finding, formatFinding, skipped } from "./findings.ts";
import { answers, checkApi, type CheckedRoute, checkPaid, checkProxy } from "./steps.ts";

const PAID = "Paid requests";
const NO_CREDENTIAL = "It is missing, or could not be renewed. Check your network, then sign in again with /login.";
const BAD_SETTINGS = `${CONFIG_FILE} or a PI_XAI variable has a mistake. See /xai-tools status, fix it, then /reload.`;

function summarize(findings: Finding[], notes: string[] = []): Report {
  const failures = findings.filter(({ state }) => state === "fails").length;
  const verdict = failures === 0 ? "nothing failed" : count(failures, "failure");
  const title = `xAI check: ${verdict} (xai-oauth ${CLIENT.version}, Pi ${VERSION})`;
  const text = [title, ...findings.map(formatFinding), "", ...notes].join("\n").trim();
  return { text, level: failures === 0 ? "info" : "warning" };
}

/** Sends paid requests only after the user has chosen them, with their cost in view. */
async function offerPaid(
  session: XaiSession,
  ctx: ExtensionContext,
  connection: Connection,
  routes: CheckedRoute[],
): Promise<{ findings: Finding[]; dollars?: number }> {
  if (routes.length === 0) return { findings: [skipped(PAID, "No route works.")] };
  const hasApi = routes.some(({ endpoint }) => !endpoint.proxy);
  const outcome = await ask(session.pi, ctx, {
    kind: "choice",
    title: "The free checks are done. Try paid requests too?",
    options: [
      { value: "none", label: "No, show the report" },
      { value: "small", label: `${hasApi ? "Chat and voice" : "Chat"}: about $0.01` },
      ...(hasApi ? [{ value: "all", label: "Chat, voice, an image and a 1-second video: about $0.15" }] : []),
    ],
  });
  const choice = outcome.status === "answered" ? outcome.answer.value : "none";
  if (choice === "none") {
    const why = outcome.status === "no_ui" ? "Nobody could be asked to agree to their cost." : "You chose none.";
    return { findings: [skipped(PAID, why)] };
  }
  return withProgress(ctx, "Trying xAI's paid requests…", session.ended, (signal) =>
    checkPaid({ session, ctx, connection, signal }, routes, choice === "all"),
  );
}

export async function runCheck(session: XaiSession, ctx: ExtensionContext): Promise<Report> {
  if (!isXai(ctx.model)) return { text: NEEDS_XAI_MODEL, level: "error" };
  if (session.settings.problem) return summarize([failed("Settings", BAD_SETTINGS)]);
  let connection: Connection;
  try {
    connection = await connect(session.settings, ctx);
  } catch (error) {
    return summarize([failed("Credential", error instanceof Fault ? describeFailure(error) : NO_CREDENTIAL)]);
  }
  const signedIn = ctx.modelRegistry.isUsingOAuth(connection.model);
  const { routes, stopped } = await withProgress(ctx, "Checking xAI…", session.ended, async (signal) => {
    const scope = { session, ctx, connection, signal };
    // An API key is never sent to the proxy.
    const checked = await Promise.all([checkApi(scope), ...(signedIn ? [checkProxy(scope)] : [])]);
    return { routes: checked, stopped: signal.aborted };
  });
  const working = routes.filter(answers);
  const paid = stopped ? { findings: [] } : await offerPaid(session, ctx, connection, working);
  if (session.ended.aborted) return summarize([]);

  const kind = `${signedIn ? "A subscription sign-in" : "An API key"} for ${connection.model.provider}`;
  const isRejected = routes.some(({ findings }) => findings.some(({ cause }) => cause === "login"));
  const credential: Finding =
    working.length > 0
      ? { name: "Credential", state: "works", note: `${kind}.` }
      : isRejected
        ? failed("Credential", `${kind}, which xAI does not take. Sign in again with /login, or check the key.`)
        : skipped("Credential", `${kind}, which no route has confirmed.`);
  const proxy = signedIn ? [] : [skipped("Proxy", "It needs a subscription sign-in.")];
  const notes = [
    connection.text.proxy
      ? "Chat and the text tools use the proxy. Images, video and voice use the API."
      : "Chat and the tools use the API. Only /xai-usage needs the proxy.",
    ...(paid.dollars === undefined ? [] : [`The paid requests cost $${paid.dollars.toFixed(4)}.`]),
    ...(waitingJobs(ctx).length > 0 ? ["A video that you paid for is waiting: /xai-tools videos"] : []),
  ];
  return summarize([credential, ...routes.flatMap(({ findings }) => findings), ...proxy, ...paid.findings], notes);
}
