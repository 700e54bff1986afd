/** Models don't always keep to the schema, and `ask_user` takes more than it asks for. */
function questionsOf({ questions = [], question, prompt }) {
  try {
    return [question ?? prompt ?? (typeof questions === "string" ? JSON.parse(questions) : questions)].flat();
  } catch {
    return [questions];
  }
}

export default function (pocket) {
  pocket.toolCall({
    tool: "ask_user",
    icon: "chat",
    label: () => "ask",
    subject(args) {
      const [first, ...others] = questionsOf(args);
      const text = args.title || (first?.prompt ?? first?.question ?? first);
      return `${typeof text === "string" ? text : ""}${others.length > 0 ? ` (${others.length + 1} questions)` : ""}`;
    },
    summary: () => ({ verb: "asked you" }),
  });
}
