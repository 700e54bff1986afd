import type { Api, Model } from "@earendil-works/pi-ai";

/** Model names that pi-xai-oauth's users may have in their settings. They resolve, but are not listed. */
export const ALIASES = new Map([
  ["grok-4.5-latest", "grok-4.5"],
  ["grok-build-latest", "grok-4.5"],
  ["grok-composer-2.5-fast", "grok-4.5"],
  ["grok-latest", "grok-4.3"],
  ["grok-4.3-latest", "grok-4.3"],
]);

export type CatalogModel = Model<Api> & {
  /** The model's other names, as xAI's catalog gives them. */
  aliases?: string[];
  /** On the copy that stands for an alias, the model's own id. */
  aliasOf?: string;
};

/** The catalog, and a copy of a model for each of its other names. What xAI says of a name wins over our list. */
export function withAliases(catalog: readonly CatalogModel[]): CatalogModel[] {
  const stated = catalog.flatMap(({ id, aliases = [] }) => aliases.map((alias) => [alias, id] as const));
  const models = new Map(catalog.map((model) => [model.id, model]));
  for (const [alias, id] of [...stated, ...ALIASES]) {
    const model = models.get(id);
    if (model && !models.has(alias)) models.set(alias, { ...model, id: alias, aliasOf: id });
  }
  return [...models.values()];
}

/** The id to send to xAI. */
export const realIdOf = (model: Pick<CatalogModel, "id" | "aliasOf">): string => model.aliasOf ?? model.id;
