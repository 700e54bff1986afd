import type { Seen, Turn } from "../model.ts";
import type { Stage } from "./stage.ts";

const QUESTIONS = [
  {
    id: "plant",
    label: "Plant",
    prompt: "What shall we plant next?",
    type: "preview",
    options: [
      {
        value: "basil",
        label: "Basil",
        description: "Likes the sun",
        preview: "## Basil\n\n- Sow in **May**\n- Water daily",
      },
      {
        value: "mint",
        label: "Mint",
        description: "Grows anywhere",
        preview: "## Mint\n\n- Sow in **April**\n- Keep it in a pot",
      },
    ],
  },
  {
    id: "days",
    label: "Days",
    prompt: "On which days can you water it?",
    type: "multi",
    options: ["Monday", "Wednesday", "Saturday"],
  },
];

export function* askEvents(stage: Stage): Generator<Turn, void, Seen> {
  const say = "**ask-events.** Now I have two questions for you. Click, or use the keys.";
  const { results } = yield { say, calls: [{ tool: "ask_user", args: { title: "The garden", questions: QUESTIONS } }] };
  stage.note(`I asked you two questions, and was told: ${results.join(" ").replace(/\s+/g, " ")}`);
}
