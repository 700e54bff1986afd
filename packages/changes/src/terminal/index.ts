import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { LineComment } from "@pi-consort/contracts";
import { tell } from "@pi-consort/kit/commands/report";
import { closeOnBlur } from "@pi-consort/kit/pi-workarounds/overlay-focus";
import type { Review } from "../review/review.ts";
import { type Ending, ReviewComponent } from "./component.ts";

/** Shows the changes over the whole screen. `comments` are the unsent ones: changed in place, and emptied once sent. */
export async function showReview(
  ctx: ExtensionContext,
  review: Review,
  turn: string | undefined,
  comments: LineComment[],
): Promise<void> {
  const { sends, reverting } = await ctx.ui.custom<Ending>(
    (tui, theme, keybindings, done) => {
      const component = new ReviewComponent(review, turn, comments, { tui, theme, keybindings, done });
      return closeOnBlur(component, () => component.leave());
    },
    { overlay: true, overlayOptions: { anchor: "top-left", width: "100%" } },
  );
  if (sends) {
    review.sendComments([...comments]);
    comments.length = 0;
  }
  const outcome = await reverting;
  if (outcome) tell(ctx, outcome.text, outcome.ok ? "info" : "warning");
}
