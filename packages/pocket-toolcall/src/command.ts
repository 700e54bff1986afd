import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { getCapabilities, hyperlink } from "@earendil-works/pi-tui";
import { formatProblems } from "@pi-consort/kit/config";
import { type Report, report, tell } from "@pi-consort/kit/report";
import { messageOf, plainText } from "@pi-consort/kit/text";
import { usage } from "@pi-consort/kit/usage";
import { readConfig } from "./config.ts";
import { type Page, servePage } from "./server/index.ts";

const LINK_IS_PRIVATE = "The link is in a notification, which pi-consort-acp shows only with --forward-notify.";

export interface PocketSession {
  pi: ExtensionAPI;
  page?: Promise<Page>;
  ended?: boolean;
}

export async function stopPage(session: PocketSession): Promise<void> {
  const { page } = session;
  session.page = undefined;
  await page?.then(
    (served) => served.close(),
    () => undefined,
  );
}

function startPage({ pi }: PocketSession, ctx: ExtensionContext): Promise<Page> {
  const { value, problems } = readConfig();
  if (problems.length > 0) tell(ctx, formatProblems(problems), "warning");
  return servePage(pi, ctx, value);
}

async function outcomeOf(
  session: PocketSession,
  args: string,
  ctx: ExtensionContext,
): Promise<Report & { isLink?: true }> {
  if (args === "stop") {
    const text = session.page ? "The page is closed, and its link no longer works." : "The page is not being served.";
    await stopPage(session);
    return { text };
  }
  if (args !== "") return usage("/pocket [stop]", args);
  if (!ctx.hasUI) return { text: "/pocket needs a session that stays open: Pi's terminal, or RPC.", level: "warning" };
  try {
    const { link, isLoopback } = await (session.page ??= startPage(session, ctx));
    const reach = isLoopback ? "" : " It is open to your network, without encryption.";
    const where = ctx.mode === "tui" ? "" : ` ${LINK_IS_PRIVATE}`;
    // The link holds the key, so it must never be in `text`.
    return {
      text: `This session is served until /pocket stop. Whoever has its link can read it.${reach}${where}`,
      detail: link,
      isLink: true,
    };
  } catch (error) {
    session.page = undefined;
    return {
      text: "The page could not be served. Check the host and port in pocket.json.",
      detail: messageOf(error),
      level: "error",
    };
  }
}

export async function runCommand(session: PocketSession, args: string, ctx: ExtensionContext): Promise<void> {
  if (session.ended) return;
  const outcome = await outcomeOf(session, args.trim().toLowerCase(), ctx);
  if (session.ended as boolean | undefined) return;
  const { text, detail = "", isLink } = outcome;
  // A terminal can't tell where a wrapped link ends, unless it is marked.
  if (isLink && ctx.mode === "tui" && getCapabilities().hyperlinks) {
    const link = plainText(detail);
    ctx.ui.notify(`${text}\n${hyperlink(link, link)}`);
  } else report(session.pi, ctx, outcome);
}
