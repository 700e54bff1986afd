// One task: its whole diff, and the ways to go on with it or finish it.
import type { ChangedFile } from "@pi-consort/contracts";
import { count, oneLine, plainText } from "@pi-consort/session-model/text";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Finish, TaskReview, TaskSummary } from "../../../protocol/tasks.ts";
import { FileFold, PagedDiff } from "../../code/diff.tsx";
import { refreshPis } from "../device/pis.ts";
import { usePi } from "../pi-context.ts";
import { Sheet } from "../sheet.tsx";
import { type Answer, askAboutTasks, lastFinished, pickPi, useAnswer } from "./requests.ts";

const FILES_OPEN_AT_FIRST = 5;
const FILES_AT_ONCE = 200;
const LINES_AT_ONCE = 300;
const MAX_NAMED = 20;

interface ReviewProps {
  task: TaskSummary;
  review: TaskReview;
}

/** Loaded as its fold opens, since a task may have changed thousands of files. */
function FileDiff({ task, review: { from, to }, file }: ReviewProps & { file: ChangedFile }): ComponentChildren {
  const query = new URLSearchParams({ from, to, path: file.path, oldPath: file.from ?? file.path });
  const answer = useAnswer<{ hunks: string }>(`tasks/${task.id}/patch?${query.toString()}`);
  if (!answer?.ok) return <p class="quiet">{answer ? plainText(answer.text) : "Loading…"}</p>;
  return <PagedDiff change={{ ...file, patch: answer.hunks }} linesAtOnce={LINES_AT_ONCE} />;
}

function Files({ task, review }: ReviewProps): ComponentChildren {
  const { files, commits, uncommitted } = review;
  const [shown, setShown] = useState(FILES_AT_ONCE);
  const total = (side: "added" | "removed"): number => files.reduce((sum, file) => sum + file[side], 0);
  const facts = [
    files.length > 0 ? `${count(files.length, "file")} +${total("added")} −${total("removed")}` : "No file differs",
    commits > 0 && count(commits, "commit"),
    uncommitted > 0 && `${uncommitted} uncommitted`,
  ];
  return (
    <>
      <p class="task-totals">{facts.filter(Boolean).join(" · ")}</p>
      {files.slice(0, shown).map((file, index) => (
        <FileFold key={file.path} change={{ ...file, patch: "" }} startsOpen={index < FILES_OPEN_AT_FIRST}>
          <FileDiff task={task} review={review} file={file} />
        </FileFold>
      ))}
      {files.length > shown && <button onClick={() => setShown(shown + FILES_AT_ONCE)}>Show more files</button>}
    </>
  );
}

/** Says all that would be lost, before anything is. */
function Consequences({ review, outcome }: { review: TaskReview; outcome: Finish["outcome"] }): ComponentChildren {
  const { commits, uncommitted, unsaved, otherBranch, stashes } = review;
  const lost = [
    commits > 0 && !otherBranch && count(commits, "commit"),
    uncommitted > 0 && count(uncommitted, "uncommitted file"),
  ];
  const named = [...unsaved.slice(0, MAX_NAMED), unsaved.length > MAX_NAMED && `${unsaved.length - MAX_NAMED} more`];
  const lines = [
    outcome === "kept"
      ? `${uncommitted > 0 ? `This commits ${count(uncommitted, "file")}, and` : "This"} removes the task's folder. The branch stays.`
      : `This deletes the task's branch and folder${lost.some(Boolean) ? `, with ${lost.filter(Boolean).join(" and ")}` : ""}.`,
    otherBranch && `The task has switched to the branch ${otherBranch}, which stays as it is.`,
    stashes > 0 && `What it stashed is not in this diff, and stays in git stash.`,
    unsaved.length > 0 && `Not in git, and deleted too: ${named.filter(Boolean).join(", ")}`,
  ];
  return (
    <p class="task-question" role="alert" tabIndex={0}>
      {lines.flatMap((line) => (line ? oneLine(line) : [])).join("\n")}
    </p>
  );
}

export function TaskView({ id, urgent }: { id: string; urgent: ComponentChildren }): ComponentChildren {
  const { piId, pis, choosePi, showView } = usePi();
  const [asked, setAsked] = useState<Finish["outcome"]>();
  const [isBusy, setBusy] = useState(false);
  const [result, setResult] = useState<Answer<{ text: string }>>();
  const own = pis.find(({ taskId }) => taskId === id);
  const isDone = result?.ok === true;
  // What is confirmed must be what was seen, so nothing is loaded anew meanwhile.
  const isFrozen = isDone || asked !== undefined;
  const version = JSON.stringify([own?.id, own?.activity, result]);
  const listing = useAnswer<{ tasks: TaskSummary[] }>(isFrozen ? undefined : "tasks", version);
  const task = listing?.ok ? listing.tasks.find((one) => one.id === id) : undefined;
  const loaded = useAnswer<{ review: TaskReview }>(
    task?.branch && !isFrozen ? `tasks/${id}/review` : undefined,
    version,
  );
  const review = loaded?.ok ? loaded.review : undefined;

  function openPi(nextId: string): void {
    showView(undefined);
    choosePi(nextId);
  }

  async function perform(request: () => Promise<Answer<{ text: string }> | undefined>): Promise<void> {
    setBusy(true);
    setResult(undefined);
    setResult(await request());
    setAsked(undefined);
    setBusy(false);
  }

  async function goOn(projectId: string): Promise<Answer<{ text: string }> | undefined> {
    const started = await askAboutTasks<{ piId: string }>(pis, `tasks/${id}/continue`, { body: {}, projectId });
    if (!started.ok) return started;
    await refreshPis();
    return void openPi(started.piId);
  }

  async function finish(outcome: Finish["outcome"]): Promise<Answer<{ text: string }>> {
    const others = { exceptTaskId: id };
    // The page's list may still have the Pi of a task that was finished a moment ago.
    const running = await refreshPis();
    const successor = !pickPi(running, others) && (await askAboutTasks(running, "successor", { body: {} }));
    if (successor && !successor.ok) return successor;
    const body: Finish = { outcome, stamp: review?.stamp };
    const answer = await askAboutTasks<{ text: string }>(await refreshPis(), `tasks/${id}/finish`, { body, ...others });
    if (answer.ok) lastFinished.set("latest", { id });
    return answer;
  }

  function drawButtons(): ComponentChildren {
    if (isDone) {
      const hasEnded = own?.id === piId || !pis.some((pi) => pi.id === piId);
      // If the task's Pi served the page, none answers until another has taken over.
      const nextId = hasEnded ? pickPi(pis, { exceptTaskId: id })?.id : piId;
      return (
        <button disabled={!nextId} onClick={() => nextId && openPi(nextId)}>
          Done
        </button>
      );
    }
    if (!task) return null;
    const isLocked = isBusy || task.heldBy === "terminal" || (own !== undefined && own.activity !== "idle");
    if (asked)
      return [
        <button key="back" disabled={isBusy} onClick={() => setAsked(undefined)}>
          Back
        </button>,
        <button
          key="confirm"
          class={asked === "kept" ? "primary" : "danger"}
          disabled={isLocked}
          onClick={() => void perform(() => finish(asked))}
        >
          {isBusy ? "Finishing…" : asked === "kept" ? "Yes, keep the branch" : "Yes, discard it"}
        </button>,
      ];
    return [
      !own && (
        <button key="continue" disabled={isLocked} onClick={() => void perform(() => goOn(task.projectId))}>
          {isBusy ? "Starting…" : "Continue"}
        </button>
      ),
      task.branch ? (
        [
          <button key="discard" class="danger" disabled={isLocked || !review} onClick={() => setAsked("discarded")}>
            Discard
          </button>,
          <button key="keep" class="primary" disabled={isLocked || !review} onClick={() => setAsked("kept")}>
            Keep the branch
          </button>,
        ]
      ) : (
        <button key="close" disabled={isLocked} onClick={() => void perform(() => finish("kept"))}>
          Close the task
        </button>
      ),
    ];
  }

  const obstacle =
    task?.heldBy === "terminal"
      ? "It is open in a terminal, and can't be finished until that Pi leaves it."
      : own && own.activity !== "idle" && "It can be finished once its Pi is idle.";
  const problem = [listing, loaded].find((one) => one?.ok === false);
  const bottom = (
    <>
      {own?.id === piId && !isDone && urgent}
      {result && (
        <p class={isDone ? "task-question" : "task-problem"} role="alert">
          {plainText(result.text)}
        </p>
      )}
      {asked && review && <Consequences review={review} outcome={asked} />}
      {!isDone && !isBusy && obstacle && <p class="quiet">{obstacle}</p>}
      <div class="buttons">{drawButtons()}</div>
    </>
  );
  return (
    <Sheet title="Task" isLarge bottom={bottom}>
      {task && (
        <div>
          <h3 class="task-title">{oneLine(task.title)}</h3>
          <small>{oneLine([task.project, task.branch].filter(Boolean).join(" · "))}</small>
        </div>
      )}
      {listing?.ok && !task && <p>This task is finished.</p>}
      {task?.unreadMessage && !own && (
        <p class="task-question">{`Pi never read its message:\n${plainText(task.unreadMessage)}`}</p>
      )}
      {task && !task.branch && <p>It works on the project's own files, so it has no branch to keep or discard.</p>}
      {problem && !isDone && <p role="alert">{plainText(problem.text)}</p>}
      {(!listing || (task?.branch && !loaded)) && <p class="quiet">Loading…</p>}
      {task && review && !isDone && <Files task={task} review={review} />}
    </Sheet>
  );
}
