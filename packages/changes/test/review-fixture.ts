// A review over made-up changes, and an extension that shows it with `/review`.
import { countChanges } from "@pi-consort/session-model/changes/patch";
import { reviewInPrompts } from "../src/review/in-prompts.ts";
import { showReview } from "../src/terminal/index.ts";

export function changedFile(path, patch = "", more = {}) {
  return { path, status: "modified", ...countChanges(patch), patch, ...more };
}

export const addedLines = (length, text = (line) => `added ${line}`) =>
  `@@ -0,0 +1,${length} @@\n${Array.from({ length }, (_, index) => `+${text(index + 1)}\n`).join("")}`;

const CART = `@@ -1,3 +1,3 @@
 export function total(items) {
-\treturn 0;
+\treturn sum(items);
 }
@@ -20,2 +20,3 @@
 const rates = load();
+const tax = 0.2; // ${"a long remark ".repeat(9)}ends here
 export { rates };
`;

export const typicalFiles = () => [
  changedFile("src/cart.ts", CART),
  changedFile("notes.txt", addedLines(100), { status: "added" }),
  changedFile("logo.png", "", { status: "renamed", from: "icon.png", note: "binary" }),
];

/** Its first turn's record is gone. A revert removes the file or the hunk. */
export function fakeReview(files = typicalFiles()) {
  const review = {
    reverts: [],
    sent: [],
    turns: () => [
      { id: "one", number: 1, prompt: "Start the shop", isUndone: false },
      { id: "two", number: 2, prompt: "Write a readme", isUndone: true },
      { id: "three", number: 3, prompt: "Add up the cart", isUndone: false },
    ],
    async files(turn) {
      if (turn === "one") throw new Error("The record of this turn is gone.");
      return turn === "two" ? [changedFile("README.md", addedLines(2))] : files;
    },
    async revert(turn, { path }, hunk) {
      review.reverts.push([turn, path, hunk]);
      const without = ({ patch }) =>
        patch
          .split(/^(?=@@)/m)
          .toSpliced(hunk, 1)
          .join("");
      files = files.flatMap((file) =>
        file.path !== path ? [file] : hunk === undefined ? [] : [changedFile(path, without(file))],
      );
      return { ok: true, text: `Reverted ${hunk === undefined ? "" : `hunk ${hunk + 1} of `}${path}.` };
    },
    sendComments: (comments) => void review.sent.push(comments),
  };
  return review;
}

export default function (pi, review = fakeReview(), comments = []) {
  pi.registerCommand("review", {
    async handler(_args, ctx) {
      if (ctx.mode === "tui") await showReview(ctx, review, "three", comments);
      else await reviewInPrompts(pi, ctx, review, "three", comments);
      const sent = review.sent.flat().map(({ path, line, comment }) => `${path}:${line} ${comment}`);
      ctx.ui.notify(`Unsent: ${comments.length}. Sent: ${sent.join("; ") || "nothing"}.`);
    },
  });
}
