import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { emit, isMenuItem, MENU_ITEMS_CHANNEL, type MenuSection } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { count, messageOf, oneLine } from "@pi-consort/session-model/text";

/** Long enough for a contributor's first, uncached load. */
const PATIENCE_MS = 3000;

export interface Contributions {
  sections: MenuSection[];
  problems: string[];
}

function checked(section: unknown, problems: string[]): MenuSection {
  if (!isRecord(section) || typeof section.title !== "string" || !Array.isArray(section.items)) {
    throw new Error("expected { title, items }.");
  }
  const items = section.items.filter(isMenuItem);
  const invalid = section.items.length - items.length;
  if (invalid > 0) problems.push(`Left out ${count(invalid, "invalid item")} of "${oneLine(section.title)}".`);
  return { title: section.title, items };
}

/** Asks the other extensions for their items. One that fails or stalls costs only its own. */
export async function collectContributions(pi: ExtensionAPI, ctx: unknown): Promise<Contributions> {
  const offers: unknown[] = [];
  emit(pi.events, MENU_ITEMS_CHANNEL, { ctx, add: (offer) => void offers.push(offer) });

  const problems: string[] = [];
  const late = Promise.withResolvers<never>();
  const timer = setTimeout(() => late.reject(new Error(`no answer in ${PATIENCE_MS / 1000} s.`)), PATIENCE_MS).unref();
  const results = await Promise.allSettled(
    offers.map(async (offer) => checked(await Promise.race([offer, late.promise]), problems)),
  );
  clearTimeout(timer);
  const sections = results.flatMap((result) => {
    if (result.status === "fulfilled") return [result.value];
    problems.push(`An extension's items are missing: ${messageOf(result.reason)}`);
    return [];
  });
  return { sections, problems };
}
