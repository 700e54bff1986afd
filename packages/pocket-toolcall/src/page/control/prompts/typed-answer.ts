import { Stored, useStored } from "../../stored.ts";
import { usePi } from "../pi-context.ts";

/** By the id of their Pi, which has one prompt open at a time. */
const typedAnswers = new Stored<{ promptId: string; value: unknown }>("answer");

/** Like `useState`, for what the user has put into a prompt so far. It outlasts a reload. */
export function useTypedAnswer<Value>(promptId: string, initial: Value): [Value, (value: Value) => void] {
  const { piId } = usePi();
  useStored(typedAnswers);
  const typed = typedAnswers.get(piId);
  return [
    typed?.promptId === promptId ? (typed.value as Value) : initial,
    (value) => typedAnswers.set(piId, { promptId, value }),
  ];
}

export function forgetAnswers(isOver: (piId: string, promptId: string | undefined) => boolean): void {
  for (const id of typedAnswers.ids()) if (isOver(id, typedAnswers.get(id)?.promptId)) typedAnswers.set(id, undefined);
}
