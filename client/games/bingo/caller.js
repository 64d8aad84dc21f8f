/** What the caller shows and says: the latest balls, and the board of all 90. */

import { h, refill, setAttribute } from "../../kit/dom.js";
import { language, t } from "../../kit/i18n.js";
import { COLOURS } from "../../kit/marks.js";

const NUMBERS = 90;
const BALLS_SHOWN = 4;

/**
 * The numbers of one column share a colour.
 * @param {number} number
 */
export function drawBall(number) {
  const colour = COLOURS[Math.min(8, Math.floor(number / 10)) % COLOURS.length];
  return h("span", { class: "bingo-ball", "data-colour": colour }, h("b", {}, number));
}

/** @param {number} number */
export function speak(number) {
  const words = new SpeechSynthesisUtterance(String(number));
  words.lang = language;
  speechSynthesis.cancel();
  speechSynthesis.speak(words);
}

export class Caller {
  #cells = Array.from({ length: NUMBERS }, (_, index) => h("span", {}, index + 1));
  /** The latest comes first. */
  balls = h("div", { class: "bingo-balls", role: "img", dir: "ltr" });
  board = h("div", { class: "bingo-board", role: "img", dir: "ltr" }, ...this.#cells);

  /** @param {number[]} called */
  draw(called) {
    const latest = called.slice(-BALLS_SHOWN).reverse();
    const waiting = latest.length === 0 && h("p", { dir: "auto" }, t("bingo.waiting"));
    refill(this.balls, waiting, ...latest.map(drawBall));
    const numbers = latest.join(", ");
    setAttribute(
      this.balls,
      "aria-label",
      t(numbers ? "bingo.about.called" : "bingo.waiting", { numbers }),
    );
    setAttribute(this.board, "aria-label", t("bingo.board", { count: called.length }));
    this.#cells.forEach((cell, index) => {
      const state = index + 1 === latest[0] ? "latest" : called.includes(index + 1);
      setAttribute(cell, "data-called", state);
    });
  }
}
