export default function (pocket) {
  pocket.toolCall({
    tool: "my_word_count",
    icon: "search",
    label: () => "count words",
    subject: ({ text }) => `${text.length} characters`,
    summary: () => ({ verb: "counted", noun: "text" }),
  });
}
