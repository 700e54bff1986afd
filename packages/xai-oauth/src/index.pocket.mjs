/** By tool: icon, label, the argument that is its subject, and the words of a run's summary. */
const CALLS = {
  xai_web_search: ["globe", "web search", "query", "searched the web"],
  xai_x_search: ["search", "X search", "query", "searched X"],
  xai_generate_text: ["chat", "ask Grok", "prompt", "asked Grok"],
  xai_multi_agent: ["users", "agent research", "query", "researched"],
  xai_deep_research: ["globe", "research", "topic", "researched"],
  xai_code_execution: ["terminal", "run Python", "code", "ran Python"],
  xai_critique: ["eye", "critique", "content", "asked for a critique"],
  xai_analyze_image: ["eye", "look at", "image", "looked at", "image"],
  xai_generate_image: ["image", "make image", "prompt", "made images"],
  xai_edit_image: ["image", "edit image", "prompt", "edited", "image"],
  xai_image_to_video: ["sparkle", "make video", "prompt", "made", "video"],
  xai_text_to_speech: ["pulse", "speak", "text", "made", "recording"],
  xai_transcribe_audio: ["pulse", "transcribe", "path", "transcribed", "recording"],
};

export default function (pocket) {
  for (const [tool, [icon, label, key, verb, noun]] of Object.entries(CALLS)) {
    const describe = {
      tool,
      icon,
      label: () => label,
      subject: (args) => String(args[key] ?? args.image?.path ?? "").replace(/^data:image[^]*/, "an inline image"),
      summary: () => (noun ? { verb, noun } : { verb }),
    };
    try {
      pocket.toolCall(describe);
    } catch {
      // A tool that --tools left out is not ours to describe, and the others keep their wording.
    }
  }
}
