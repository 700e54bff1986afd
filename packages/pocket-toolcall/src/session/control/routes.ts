import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { type ActionRequest, MAX_REQUEST_BYTES } from "../../protocol/control.ts";
import type { SessionEnv } from "../routes.ts";
import { findActionProblem } from "./check-action.ts";
import type { Steering } from "./steering.ts";

/** The routes that only a paired device reaches. */
export function createControlRoutes(steering: Steering): Hono<SessionEnv> {
  const limit = bodyLimit({
    maxSize: MAX_REQUEST_BYTES,
    onError: (c) => c.text("The request is over the limit of 20 MiB.", 413),
  });
  const app = new Hono<SessionEnv>();
  app
    .get("/options", async (c) => c.json(await steering.listOptions()))
    .get("/receipts/:message", (c) => c.json(steering.findReceipt(c.req.param("message"))))
    .get("/changes/turns", async (c) => c.json(await steering.askChanges({ action: "turns" })))
    .get("/changes/files", async (c) =>
      c.json(await steering.askChanges({ action: "files", turn: c.req.query("turn") })),
    )
    .post("/action", limit, async (c) => {
      const body: unknown = await c.req.json().catch(() => undefined);
      // A slow upload may outlast its device's pairing.
      if (!c.env.device?.isPaired()) return c.text("This device is not paired.", 401);
      const problem = body === undefined ? "it must be JSON" : findActionProblem(body);
      if (problem) return c.text(`The request was refused: ${problem}.`, 400);
      if (steering.hasEnded) return c.text("Pi is changing its session.", 503);
      return c.json(await steering.act(body as ActionRequest));
    });
  return app;
}
