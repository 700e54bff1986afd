// Pi stores one catalog for a provider, but each sign-in and route has its own. The entry's `etag` is meant for an
// HTTP header, and Pi gives it back unread, so it holds whose catalog this is.
import type { Api, Model, ModelsStoreEntry } from "@earendil-works/pi-ai";

export function toStoredCatalog(owner: string, models: Model<Api>[]): ModelsStoreEntry {
  return { models, etag: owner, checkedAt: Date.now() };
}

/** The stored catalog, unless it is another sign-in's or route's. */
export function findOwnCatalog(owner: string, stored: ModelsStoreEntry | undefined): ModelsStoreEntry | undefined {
  return stored?.etag === owner ? stored : undefined;
}
