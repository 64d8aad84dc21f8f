/** The three things that a beginner needs. */

import { h } from "../../../kit/dom.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { inSteps } from "../../../kit/lesson.js";
import { Rack, ROWS } from "../rack.js";

/** @import { Place } from "../rack.js" */

await loadTexts("games/four/lesson");

/**
 * @param {string} stacks each column's seats from the bottom, with a space between columns
 * @param {{aim?: Place, line?: Place[]}} marks `aim` is where a disc is about to fall
 */
function picture(stacks, { aim, line = [] }) {
  const rack = new Rack();
  const columns = stacks.split(" ").map((stack) => [...stack.replace("-", "")].map(Number));
  rack.draw({ columns, last: aim ?? null, line }, (seat) => (seat === 0 ? "red" : "yellow"));
  if (aim) rack.put([aim[0], ROWS + 0.15], "red");
  return h("div", { class: "four" }, rack.node);
}

export function lesson() {
  const line = [1, 2, 3, 4].map((column) => /** @type {Place} */ ([column, column - 1]));
  const pictures = {
    drop: () => picture("- - 1 01 0 - -", { aim: [3, 2] }),
    win: () => picture("- 0 10 010 1110 0 1", { line }),
    block: () => picture("0 10 10 1 - - -", { aim: [4, 0] }),
  };
  return inSteps(pictures, (step) => t(`four.lesson.${step}`));
}
