import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

const SAYS_RESULT_MS = 2000;

/** The field goes beside the button, since an open dialog makes the rest of the page inert. */
function copyBySelection(text: string, button: HTMLElement): boolean {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  button.after(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- the only way over plain HTTP
  const isCopied = document.execCommand("copy");
  field.remove();
  button.focus({ preventScroll: true });
  return isCopied;
}

async function copy(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain HTTP a browser has no `navigator.clipboard`.
    return copyBySelection(text, button);
  }
}

export function CopyButton({ text }: { text: string }): ComponentChildren {
  const [result, setResult] = useState<string>();
  useEffect(() => {
    const timer = result === undefined ? undefined : setTimeout(() => setResult(undefined), SAYS_RESULT_MS);
    return () => clearTimeout(timer);
  }, [result]);
  return (
    <button
      type="button"
      class="copy"
      aria-live="polite"
      onClick={({ currentTarget }) =>
        void copy(text, currentTarget).then((ok) => setResult(ok ? "Copied" : "Not copied"))
      }
    >
      {result ?? "Copy"}
    </button>
  );
}
