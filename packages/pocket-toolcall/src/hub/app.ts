import { Hono } from "hono";
import type { SessionEnv } from "../session/routes.ts";

/** Hono's own error handler would write to the console, over Pi's screen. */
export function createApp(): Hono<SessionEnv> {
  const app = new Hono<SessionEnv>();
  app
    .notFound((c) => c.text("Not found.", 404))
    .onError((error, c) => c.text(error instanceof RangeError ? error.message : "That could not be done.", 500));
  return app;
}
