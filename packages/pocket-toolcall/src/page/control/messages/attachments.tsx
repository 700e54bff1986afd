import { messageOf } from "@pi-consort/session-model/text";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MAX_IMAGES } from "../../../protocol/control.ts";
import { IconButton } from "../icon-button.tsx";
import { addToDraft, changeDraft, readDraft } from "./drafts.ts";
import { dropImages, loadImageUrl, storeImage } from "./images.ts";

/** Adds the files to the draft. Gives a sentence for each that it could not add. */
export async function attachFiles(piId: string, files: File[]): Promise<string[]> {
  const problems: string[] = [];
  for (const file of files) {
    try {
      if (readDraft(piId).imageIds.length >= MAX_IMAGES) throw new Error(`A message takes ${MAX_IMAGES} images.`);
      addToDraft(piId, { text: "", imageIds: [await storeImage(file)] });
    } catch (error) {
      problems.push(`${file.name} was not attached. ${messageOf(error)}`);
    }
  }
  return problems;
}

function Thumbnail({ id, label }: { id: string; label: string }): ComponentChildren {
  const [url, setUrl] = useState<string>();
  useEffect(() => void loadImageUrl(id).then(setUrl), [id]);
  return <img src={url} alt={label} />;
}

export function Attachments({ piId, imageIds }: { piId: string; imageIds: string[] }): ComponentChildren {
  function remove(id: string): void {
    changeDraft(piId, { imageIds: imageIds.filter((other) => other !== id) });
    dropImages([id]);
  }
  if (imageIds.length === 0) return null;
  return (
    <ul class="attachments" aria-label="Attached images">
      {imageIds.map((id, index) => (
        <li key={id}>
          <Thumbnail id={id} label={`Image ${index + 1}`} />
          <IconButton icon="close" label={`Remove image ${index + 1}`} onClick={() => remove(id)} />
        </li>
      ))}
    </ul>
  );
}
