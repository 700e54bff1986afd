import type { ChangesResult } from "@pi-consort/contracts";
import { visibleText } from "@pi-consort/contracts/prompt";
import { countLines } from "@pi-consort/session-model/text";
import { countChanges, type PatchLine } from "@pi-consort/session-model/changes/patch";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Diff } from "../../code/diff.tsx";
import { GrowingText } from "../growing-text.tsx";
import { IconButton } from "../icon-button.tsx";
import { type CommentPlace, keyOfPlace, readComments, setComment } from "./comments.ts";

const LINES_AT_ONCE = 300;
const KINDS = { "+": "added", "-": "removed", " ": "unchanged" };

type File = NonNullable<ChangesResult["files"]>[number];

interface CommentBoxProps {
  sessionId: string;
  place: CommentPlace;
  text: string;
  takesFocus?: boolean;
  onFocus?: () => void;
  onRemove?: () => void;
}

export function CommentBox({ sessionId, place, text, onRemove, ...box }: CommentBoxProps): ComponentChildren {
  function remove(): void {
    setComment(sessionId, place, "");
    onRemove?.();
  }
  return (
    <div class="comment">
      <GrowingText
        {...box}
        aria-label={`Comment on line ${place.line}`}
        placeholder="Your comment"
        value={text}
        onText={(typed) => setComment(sessionId, place, typed)}
      />
      <IconButton icon="close" label="Remove the comment" onClick={remove} />
    </div>
  );
}

function Lines({ sessionId, file }: { sessionId: string; file: File }): ComponentChildren {
  const patch = useMemo(() => visibleText(file.patch), [file.patch]);
  const [most, setMost] = useState(LINES_AT_ONCE);
  const [editing, setEditing] = useState<string>();
  const comments = new Map(readComments(sessionId).map((one) => [keyOfPlace(one), one.comment]));
  const inPatch = countChanges(patch);
  const placeOf = ({ sign, number, text }: PatchLine): CommentPlace => ({
    path: file.path,
    line: number,
    isRemoved: sign === "-",
    lineText: text,
  });

  function drawComment(line: PatchLine): ComponentChildren {
    const key = keyOfPlace(placeOf(line));
    if (editing !== key && !comments.has(key)) return null;
    return (
      <CommentBox
        sessionId={sessionId}
        place={placeOf(line)}
        text={comments.get(key) ?? ""}
        takesFocus={editing === key}
        onFocus={() => setEditing(key)}
        onRemove={() => setEditing(undefined)}
      />
    );
  }

  if (patch === "") return <p class="quiet">No lines to show.</p>;
  const lineAction = {
    label: ({ sign, number }: PatchLine) => `Comment on ${KINDS[sign]} line ${number}`,
    run: (line: PatchLine) => setEditing(keyOfPlace(placeOf(line))),
  };
  return (
    <>
      <Diff
        patch={patch}
        path={file.path}
        title={null}
        mostLines={most}
        lineAction={lineAction}
        belowLine={drawComment}
      />
      {countLines(patch) - 1 > most ? (
        <button class="link" onClick={() => setMost(most + LINES_AT_ONCE)}>
          Show more lines
        </button>
      ) : (
        inPatch.added + inPatch.removed < file.added + file.removed && (
          <p class="quiet">The rest is too long to show.</p>
        )
      )}
    </>
  );
}

export function ChangedFile(props: { sessionId: string; file: File; startsOpen: boolean }): ComponentChildren {
  const { path, from, status, added, removed, note } = props.file;
  const [isOpen, setOpen] = useState(props.startsOpen);
  return (
    <details class="changed-file" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <strong>{visibleText(from ? `${from} → ${path}` : path)}</strong>{" "}
        <small>{[status !== "modified" && status, note, `+${added} −${removed}`].filter(Boolean).join(" · ")}</small>
      </summary>
      {isOpen && <Lines {...props} />}
    </details>
  );
}
