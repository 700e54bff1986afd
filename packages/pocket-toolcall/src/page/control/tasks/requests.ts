// Any Pi can answer for tasks, so a request goes on to another if the first has ended.
import { useEffect, useState } from "preact/hooks";
import type { PiSummary } from "../../../protocol/status.ts";
import type { Refusal } from "../../../protocol/tasks.ts";
import { Stored } from "../../stored.ts";
import { askPi } from "../device/actions.ts";
import { postJson } from "../device/credential.ts";
import { refreshPis } from "../device/pis.ts";
import { usePi } from "../pi-context.ts";

const RETRY = { tries: 8, pauseMs: 1000 };
/** Above the time that Pi is given to start. */
const TIMEOUT_MS = 180_000;

/** The task that this tab finished last, under the key `latest`. Its Pi ends before that, so the list of Pis can't tell. */
export const lastFinished = new Stored<{ id: string }>("finished-task", { ofTab: true });

/** With `isUnanswered`, the request may have been carried out all the same. */
export type Answer<Fields> = ({ ok: true } & Fields) | (Refusal & { isUnanswered?: true });

export interface Preference {
  /** A Pi that starts another passes its environment on, so one of the same project is best. */
  projectId?: string;
  /** A task's own Pi can't finish it. */
  exceptTaskId?: string;
}

export function pickPi(pis: PiSummary[], { projectId, exceptTaskId }: Preference = {}): PiSummary | undefined {
  const able = pis.filter((pi) => pi.projectId && !(exceptTaskId && pi.taskId === exceptTaskId));
  const rank = (pi: PiSummary): number => Number(pi.projectId !== projectId) * 2 + Number(pi.isHosted === true);
  return able.filter(({ activity }) => activity !== "silent").sort((a, b) => rank(a) - rank(b))[0];
}

/** With a body it is a POST. Each of them does no harm if it is repeated. */
export async function askAboutTasks<Fields>(
  pis: PiSummary[],
  path: string,
  { body, ...preference }: Preference & { body?: object } = {},
): Promise<Answer<Fields>> {
  let piId = pickPi(pis, preference)?.id;
  for (let tries = 0; tries < RETRY.tries; tries++) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const { answer, refusal } = piId
      ? await askPi<Answer<Fields>>(piId, path, body ? postJson(body, signal) : { signal })
      : {};
    if (answer) return answer;
    if (refusal && !refusal.hasPiEnded) return { ok: false, text: refusal.text };
    await new Promise((resolve) => setTimeout(resolve, RETRY.pauseMs));
    // A Pi that is only slow may still be at it, and must not be overtaken.
    if (refusal || !piId) piId = pickPi(await refreshPis(), preference)?.id;
  }
  return { ok: false, isUnanswered: true, text: "No Pi answered. Check the connection." };
}

/** Asks for the answer's fields when `path` changes, and whenever `version` does. The last answer stays meanwhile. */
export function useAnswer<Fields>(path: string | undefined, version?: unknown): Answer<Fields> | undefined {
  const { pis } = usePi();
  const [answer, setAnswer] = useState<Answer<Fields>>();
  useEffect(() => {
    let isWanted = true;
    if (path) void askAboutTasks<Fields>(pis, path).then((given) => isWanted && setAnswer(given));
    return () => void (isWanted = false);
  }, [path, version]);
  return answer;
}
