/** Squares to tap, in rows. It runs left to right in every language, as a printed board does. */

import { enable, rove, singlePress } from "./controls.js";
import { h, refill, setAttribute } from "./dom.js";

/**
 * @typedef {object} Square
 * @property {string | number} value what `onPick` is given, and `at` finds it by
 * @property {string} label its name, and what is on it
 * @property {import("./dom.js").Child} [content]
 * @property {boolean} [enabled]
 * @property {boolean} [pressed] for a square that can be marked or selected
 * @property {string} [class] the game's own
 */

export class Grid {
  /** @type {(Square | null)[][]} */
  #rows = [];
  #outline = "";
  #onPick;
  #resetTabStop;

  /**
   * @param {string} label
   * @param {(value: any) => void} onPick called for any square, enabled or not
   */
  constructor(label, onPick) {
    this.#onPick = onPick;
    this.node = h("div", { class: "kit-grid", role: "grid", "aria-label": label, dir: "ltr" });
    this.#resetTabStop = rove(this.node, { byPlace: true });
  }

  /** @param {(Square | null)[][]} rows top first. A null is a gap */
  draw(rows) {
    this.#rows = rows;
    const outline = JSON.stringify(rows.map((row) => row.map(Boolean)));
    if (outline !== this.#outline) this.#build();
    this.#outline = outline;
    const squares = rows.flat().filter((square) => square !== null);
    this.node.querySelectorAll("button").forEach((button, index) => {
      const { value, label, content, enabled = false, pressed, class: kind } = squares[index];
      setAttribute(button, "value", value);
      setAttribute(button, "class", kind);
      setAttribute(button, "aria-label", label);
      setAttribute(button, "aria-pressed", pressed !== undefined && String(pressed));
      enable(button, enabled);
      refill(button, content);
    });
    this.#resetTabStop();
  }

  /** @param {string | number} value */
  at(value) {
    return [...this.node.querySelectorAll("button")].find((one) => one.value === String(value));
  }

  #build() {
    const rows = this.#rows.map((row, y) => {
      const cells = row.map((square, x) => {
        const press = singlePress(() => this.#onPick(this.#rows[y][x]?.value));
        return h("div", { role: "gridcell" }, square && h("button", { type: "button", ...press }));
      });
      return h("div", { role: "row" }, ...cells);
    });
    const columns = Math.max(...this.#rows.map((row) => row.length));
    this.node.style.setProperty("--columns", String(columns));
    this.node.style.setProperty("--rows", String(rows.length));
    this.node.replaceChildren(...rows);
  }
}
