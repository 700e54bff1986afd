// The ways to a task: under the list of Pis, and above the message box of its own Pi.
import { oneLine } from "@pi-consort/session-model/text";
import type { ComponentChildren } from "preact";
import type { TaskSummary } from "../../../protocol/tasks.ts";
import { useStored } from "../../stored.ts";
import { workplaceOf } from "../messages/workplace.ts";
import { usePi } from "../pi-context.ts";
import { lastFinished, useAnswer } from "./requests.ts";

/** A task comes, goes or changes hands along with a Pi, or in a view of this page. */
function useTasks(isWanted = true): TaskSummary[] | undefined {
  const { pis, view } = usePi();
  const version = [view?.name, ...pis.map(({ id, taskId }) => id + (taskId ?? "")).sort()].join();
  const answer = useAnswer<{ tasks: TaskSummary[] }>(isWanted ? "tasks" : undefined, version);
  return answer?.ok ? answer.tasks : undefined;
}

/** Those that have a Pi in the list are there already. */
export function TaskList(): ComponentChildren {
  const { pis, showView } = usePi();
  const tasks = useTasks()?.filter(({ id }) => !pis.some(({ taskId }) => taskId === id)) ?? [];
  if (tasks.length === 0) return null;
  return (
    <section class="pis" aria-labelledby="tasks-heading">
      <h2 id="tasks-heading">Tasks to finish</h2>
      {tasks.map(({ id, title, project, branch }) => (
        <button key={id} class="pi" onClick={() => showView({ name: "task", id })}>
          <span class="pi-title">{oneLine(title)}</span>{" "}
          <span class="pi-project">{oneLine([project, branch].filter(Boolean).join(" · "))}</span>
        </button>
      ))}
    </section>
  );
}

export function TaskBar({ hasEnded }: { hasEnded: boolean }): ComponentChildren {
  const { piId, showView } = usePi();
  const id = workplaceOf(piId)?.taskId;
  useStored(lastFinished);
  // Another device may have finished it.
  const isGone = useTasks(hasEnded && id !== undefined)?.every((task) => task.id !== id);
  if (!id || isGone || lastFinished.get("latest")?.id === id) return null;
  return (
    <button class="task-bar" onClick={() => showView({ name: "task", id })}>
      {hasEnded ? "Continue or finish the task" : "Review and finish the task"}
    </button>
  );
}
