// An approval, a choice or a confirmation: something to read, and then one button to press.
import {
  type ApprovalOption,
  type FormPrompt,
  MAX_ANSWER_LENGTH,
  type Prompt,
  type PromptOption,
  type PromptReply,
  visibleText,
} from "@pi-consort/contracts/prompt";
import { type ComponentChildren, h } from "preact";
import { Code } from "../../code/code-block.tsx";
import { languageOfPath } from "../../code/colours.tsx";
import { GrowingText } from "../growing-text.tsx";
import { useTypedAnswer } from "./typed-answer.ts";

const MOST_COLOURED_RUNS = 200;

type DecisionPrompt = Exclude<Prompt, FormPrompt>;
type Option = PromptOption & Partial<ApprovalOption>;

export interface AnswerProps<Asked extends Prompt> {
  id: string;
  prompt: Asked;
  onReply: (reply: PromptReply) => void;
}

/** Unlike a call's diff, it leaves out and folds nothing, whatever form the text has. */
function Preview({
  format,
  text,
  title,
}: NonNullable<DecisionPrompt["preview"]> & { title: string }): ComponentChildren {
  const shown = visibleText(text);
  if (format !== "diff")
    return (
      <pre class="preview">
        <Code code={shown} language={format === "command" ? "sh" : undefined} />
      </pre>
    );
  const runs = shown.match(/(?:^\+.*\n?)+|(?:^-.*\n?)+|(?:^[^+\-\n].*\n?|^\n)+/gm) ?? [];
  // A prompt names no file, but the title of an edit's approval ends with it.
  const language = runs.length > MOST_COLOURED_RUNS ? "" : languageOfPath(title.replace(/\?$/, ""));
  return (
    <pre class="preview">
      {runs.map((run) =>
        h(
          run.startsWith("+") ? "ins" : run.startsWith("-") ? "del" : "span",
          null,
          <Code code={run} language={language} />,
        ),
      )}
    </pre>
  );
}

function styleOf({ effect, remember }: Option): string | undefined {
  if (effect === "deny") return "danger";
  return effect === "allow" && !remember ? "primary" : undefined;
}

function Options({
  id,
  options,
  onReply,
}: Omit<AnswerProps<Prompt>, "prompt"> & { options: Option[] }): ComponentChildren {
  const [{ chosen, texts }, setTyped] = useTypedAnswer<{ chosen?: number; texts: Record<number, string> }>(id, {
    texts: {},
  });
  const option = chosen === undefined ? undefined : options[chosen];
  if (chosen !== undefined && option?.input) {
    const { label, initial = "", required } = option.input;
    const text = texts[chosen] ?? initial;
    return (
      <>
        <label class="field">
          {visibleText(label)}
          <GrowingText
            takesFocus
            value={text}
            maxLength={MAX_ANSWER_LENGTH}
            onText={(typed) => setTyped({ chosen, texts: { ...texts, [chosen]: typed } })}
          />
        </label>
        <div key="input" class="buttons">
          <button onClick={() => setTyped({ texts })}>Back</button>
          <button
            class="primary"
            disabled={required && text.trim() === ""}
            onClick={() => onReply({ value: option.value, text })}
          >
            {visibleText(option.label)}
          </button>
        </div>
      </>
    );
  }
  return (
    <div class={options.some(({ effect }) => effect) ? "choices" : "choices listed"}>
      {options.map((one, index) => (
        <button
          key={one.value}
          class={styleOf(one)}
          onClick={() => (one.input ? setTyped({ chosen: index, texts }) : onReply({ value: one.value }))}
        >
          {visibleText(one.label)} {one.description && <small>{visibleText(one.description)}</small>}
        </button>
      ))}
    </div>
  );
}

export function Decision({ id, prompt, onReply }: AnswerProps<DecisionPrompt>): ComponentChildren {
  return (
    <>
      {prompt.message && <p class="prompt-message">{visibleText(prompt.message)}</p>}
      {prompt.preview && <Preview {...prompt.preview} title={prompt.title} />}
      {prompt.kind === "confirmation" ? (
        <div class="buttons">
          <button onClick={() => onReply({ confirmed: false })}>No</button>
          <button class="primary" onClick={() => onReply({ confirmed: true })}>
            {prompt.confirmLabel ? `Yes, ${visibleText(prompt.confirmLabel)}` : "Yes"}
          </button>
        </div>
      ) : (
        <Options id={id} options={prompt.options} onReply={onReply} />
      )}
    </>
  );
}
