// 4. Describe the tool's calls for the terminal, the browser and the editor.
export default function (pocket) {
  pocket.toolCall({
    tool: "note_add",
    label: () => "note",
    subject: ({ text }) => text,
    summary: () => ({ verb: "took", noun: "note" }),
  });
}
