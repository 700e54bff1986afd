/** Past these, input is refused. Text is counted in UTF-16 units. */
export const LIMITS = {
  questions: 20,
  options: 50,
  id: 200,
  prompt: 8000,
  /** An option's value, label or description. */
  optionText: 2000,
  preview: 20_000,
};

/** Past these, text is shortened to fit its place. */
export const SHORTENED = { title: 120, questionLabel: 32, optionLabel: 120 };
