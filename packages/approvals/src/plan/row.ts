// A plan's row in the terminal. After a reload or a resume, it is drawn before the tool is there.
import { getMarkdownTheme, type ToolRenderers } from "@earendil-works/pi-coding-agent";
import { Container, Markdown, Text, TruncatedText } from "@earendil-works/pi-tui";
// Not from `/prompt`, which would then load whole as Pi starts.
import { visibleText } from "@pi-consort/contracts";
import { joinText } from "@pi-consort/session-model/content";
import { readPlanTitle } from "@pi-consort/session-model/plan";
import { isRecord } from "@pi-consort/session-model/record";
import { plainText } from "@pi-consort/session-model/text";

const readPlan = (args: unknown): { plan: string } => ({
  plan: isRecord(args) && typeof args.plan === "string" ? args.plan : "",
});

export const PLAN_ROW: ToolRenderers = {
  renderCall: (args, theme) =>
    new TruncatedText(`${theme.fg("toolTitle", theme.bold("plan"))} ${readPlanTitle(readPlan(args))}`),
  renderResult({ content }, { expanded }, theme, { args }) {
    const rows = new Container();
    if (expanded) rows.addChild(new Markdown(visibleText(readPlan(args).plan), 0, 1, getMarkdownTheme()));
    rows.addChild(new Text(theme.fg("toolOutput", plainText(joinText(content)).split("\n")[0] ?? ""), 0, 0));
    return rows;
  },
};
