import type { FileChange } from "@pi-consort/contracts";
import type { PatchLine } from "@pi-consort/session-model/changes/patch";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { PagedDiff } from "../../code/diff.tsx";
import { GrowingText } from "../growing-text.tsx";
import { IconButton } from "../icon-button.tsx";
import { type CommentPlace, keyOfPlace, readComments, setComment } from "./comments.ts";

const LINES_AT_ONCE = 300;
const KINDS = { "+": "added", "-": "removed", " ": "unchanged" };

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

/** A file's diff, with the comments on its lines. */
export function CommentedDiff({ sessionId, file }: { sessionId: string; file: FileChange }): ComponentChildren {
  const [editing, setEditing] = useState<string>();
  const comments = new Map(readComments(sessionId).map((one) => [keyOfPlace(one), one.comment]));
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

  const lineAction = {
    label: ({ sign, number }: PatchLine) => `Comment on ${KINDS[sign]} line ${number}`,
    run: (line: PatchLine) => setEditing(keyOfPlace(placeOf(line))),
  };
  return <PagedDiff change={file} linesAtOnce={LINES_AT_ONCE} lineAction={lineAction} belowLine={drawComment} />;
}
