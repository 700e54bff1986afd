import { APPROVAL_MODES, isChangesRequest } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { type TProperties, Type } from "typebox";
import { Errors } from "typebox/value";
import { type Action, IMAGE_TYPES, MAX_IMAGES, MAX_MESSAGE_LENGTH } from "../../protocol/control.ts";

const name = Type.String({ minLength: 1, maxLength: 500 });
const image = Type.Object({ mimeType: Type.Enum(IMAGE_TYPES), data: Type.String({ pattern: "^[A-Za-z0-9+/]+=*$" }) });

const FIELDS: Record<Action["type"], TProperties> = {
  message: {
    text: Type.String({ maxLength: MAX_MESSAGE_LENGTH }),
    images: Type.Optional(Type.Array(image, { maxItems: MAX_IMAGES })),
    deliverAs: Type.Optional(Type.Enum(["steer", "followUp"])),
  },
  stop: {},
  compact: {},
  "new-session": {},
  answer: { promptId: name },
  answering: { promptId: name },
  model: { model: name },
  thinking: { level: name },
  approvals: { mode: Type.Enum(APPROVAL_MODES) },
  changes: { request: Type.Object({}) },
};

/** What keeps a request's body from being an action, if anything. */
export function findActionProblem(body: unknown): string | undefined {
  if (!isRecord(body) || typeof body.type !== "string" || !Object.hasOwn(FIELDS, body.type))
    return `type must be one of ${Object.keys(FIELDS).join(", ")}`;
  const [error] = Errors(Type.Object({ id: name, sessionId: name, ...FIELDS[body.type as Action["type"]] }), body);
  if (error) return `${error.instancePath.slice(1) || "it"} ${error.message}`;
  if (body.type === "changes" && !isChangesRequest({ ...(body.request as object), done: () => undefined }))
    return "request must be an action of changes";
  return undefined;
}
