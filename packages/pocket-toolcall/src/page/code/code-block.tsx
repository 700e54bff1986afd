import { plainText } from "@pi-consort/session-model/text";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { colourLines } from "./colours.tsx";
import { CopyButton } from "./copy-button.tsx";

interface CodeProps {
  code: string;
  /** A name such as `bash`, or a file's extension. */
  language?: string;
}

/** Coloured text, for inside a `pre`. */
export function Code({ code, language }: CodeProps): ComponentChildren {
  return useMemo(() => {
    if (!language) return plainText(code);
    return colourLines(plainText(code).split("\n"), language).map((line, index) => [index > 0 && "\n", line]);
  }, [code, language]);
}

/** Code with its colours and a copy button. The default `title` is the language. */
export function CodeBlock({ code, language, title = language }: CodeProps & { title?: string }): ComponentChildren {
  return (
    <div class="code-block">
      <div class="code-title">
        <span>{title}</span>
        <CopyButton text={plainText(code)} />
      </div>
      <pre>
        <Code code={code} language={language} />
      </pre>
    </div>
  );
}
