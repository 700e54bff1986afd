import { emit, MENU_ITEMS_CHANNEL, type MenuSection, on } from "@pi-consort/contracts";
import type { Script } from "../model.ts";
import { type Stage, typeCommand } from "./stage.ts";

export async function* clickableMenu(stage: Stage): Script {
  const offers: Promise<MenuSection>[] = [];
  emit(stage.pi.events, MENU_ITEMS_CHANNEL, {
    ctx: stage.ctx,
    add: (offer) => void offers.push(Promise.resolve(offer)),
  });
  const labels = (await Promise.all(offers)).flatMap(({ items }) => items.map(({ label }) => label));
  stage.note(`The extensions add these to \`/menu\`: ${labels.join(", ")}.`);
  // With nobody to click, the menu lists its items.
  if (!stage.ctx.hasUI) {
    const opened = Promise.withResolvers<undefined>();
    const stop = on(stage.pi.events, MENU_ITEMS_CHANNEL, () => opened.resolve(undefined));
    typeCommand(stage, "/menu");
    await opened.promise.finally(stop);
  }
  const say = "**clickable-menu.** `/menu` or alt+m opens it. This is the file behind its first items.";
  yield { say, calls: [{ tool: "read", args: { path: "../agent/clickable-menu.json", limit: 10 } }] };
}
