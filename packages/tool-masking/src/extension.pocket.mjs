export default function (pocket) {
  pocket.toolCall({
    tool: "load_tools",
    icon: "search",
    label: () => "load tools",
    subject: ({ names }) =>
      [names]
        .flat()
        .filter((name) => typeof name === "string")
        .join(", "),
    summary: () => ({ verb: "loaded tools" }),
  });
}
