/** Your cards or tiles: fanned, or in as many rows as keep each one in sight and easy to tap. */

import { enable, rove } from "./controls.js";
import { h, setAttribute } from "./dom.js";

/**
 * A kind of piece. Lengths are in widths of one piece.
 * @typedef {object} Shape
 * @property {number} height
 * @property {[across: number, down: number]} corner what must show of it. Over 1, none overlap
 * @property {number} largest its width at most, in pixels
 */

const TOUCH = 44;
// Room above a single row for a raised piece, and below it for a fan's drooping ends.
const FAN_ROOM = 22;
const LEAN_ROOM = 10;

/**
 * The fewest rows that leave a fingertip for each piece, or else the rows that leave the most.
 * Then the largest pieces that fit.
 * @param {number} count
 * @param {{width: number, height: number}} room
 * @param {Shape} shape
 */
function arrange(count, room, { height: tall, corner: [across, down], largest }) {
  const layouts = Array.from({ length: count }, (_, gaps) => {
    const steps = Math.ceil(count / (gaps + 1)) - 1;
    const width = room.width - (gaps ? 0 : LEAN_ROOM);
    const height = room.height - (gaps ? 0 : FAN_ROOM);
    const reach = Math.min(
      TOUCH,
      width / (1 + steps * Math.max(1, across)),
      height / (tall + gaps * Math.max(1, down)),
    );
    return { gaps, steps, width, height, reach };
  });
  const { gaps, steps, width, height, reach } = layouts.reduce((best, layout) =>
    layout.reach > best.reach ? layout : best,
  );
  const size = Math.min(
    largest,
    Math.max(reach, room.height / 2),
    width - steps * reach,
    width / (1 + steps * across),
    (height - gaps * reach) / tall,
    height / (tall + gaps * down),
  );
  const step = Math.min(
    Math.max(reach, size * Math.max(0.86, across)),
    (width - size) / steps || 0,
  );
  const rise = Math.min(Math.max(reach, size * (down + 0.1)), (height - size * tall) / gaps);
  const depth = size * tall + (gaps ? gaps * rise : FAN_ROOM);
  return { columns: steps + 1, size, step, rise, depth };
}

/** @template Piece a string, or anything that `String` tells apart, such as `[2, 5]` */
export class Hand {
  /** Keyed by piece and copy, so that a piece keeps its node while others come and go. */
  /** @type {Map<string, {piece: Piece, button: HTMLButtonElement}>} */
  #held = new Map();
  #fan = h("div", { class: "kit-fan", role: "toolbar" });
  #resetTabStop = rove(this.#fan);
  /** Its size is the most that the pieces may take. */
  #gauge = h("div", { class: "kit-gauge" });
  /** @type {DOMRectReadOnly | undefined} */
  #room;
  #resizing = new ResizeObserver(([{ contentRect }]) => {
    this.#room = contentRect;
    this.#layOut();
  });
  #kind;
  /** It runs left to right in every language, since a card is named in its left corner. */
  node = h("div", { class: "kit-hand", dir: "ltr" }, this.#gauge, this.#fan);

  /**
   * @param {object} kind
   * @param {string} kind.label
   * @param {Shape} kind.shape
   * @param {(piece: Piece) => Element} kind.draw
   * @param {(piece: Piece) => string} kind.name
   * @param {(piece: Piece) => void} kind.onPick called for any piece, playable or not
   * @param {() => void} [kind.onEmptied] called when the focus was on the last piece to go
   */
  constructor(kind) {
    this.#kind = kind;
    setAttribute(this.#fan, "aria-label", kind.label);
    this.#resizing.observe(this.#gauge);
  }

  /** @param {Piece[]} pieces in the order to show them */
  hold(pieces) {
    const focused = this.#buttons().indexOf(
      /** @type {HTMLButtonElement} */ (document.activeElement),
    );
    const old = this.#held;
    this.#held = new Map();
    for (const piece of pieces) {
      let key = String(piece);
      while (this.#held.has(key)) key += "+";
      this.#held.set(key, old.get(key) ?? { piece, button: this.#button(piece) });
    }
    if ([...old.keys()].join() === [...this.#held.keys()].join()) return;
    for (const [key, { button }] of old) if (!this.#held.has(key)) button.remove();

    const buttons = this.#buttons();
    buttons.forEach((button, index) => {
      const there = this.#fan.children[index] ?? null;
      if (there !== button) this.#fan.insertBefore(button, there);
    });
    this.#layOut();
    if (focused < 0 || this.#fan.contains(document.activeElement)) return;
    if (buttons.length) buttons[Math.min(focused, buttons.length - 1)].focus();
    else this.#kind.onEmptied?.();
  }

  /**
   * Raises and rings what can be played. On your turn, the rest is dimmed.
   * @param {(piece: Piece) => boolean} isPlayable
   * @param {boolean} onTurn
   */
  mark(isPlayable, onTurn) {
    for (const { piece, button } of this.#held.values()) enable(button, isPlayable(piece));
    setAttribute(this.#fan, "data-on-turn", onTurn);
    this.#resetTabStop();
  }

  /**
   * @param {Piece} piece
   * @returns {HTMLButtonElement | undefined} its last copy
   */
  find(piece) {
    return this.#buttons().findLast((button) => button.value === String(piece));
  }

  /** @param {Piece} piece one copy of it goes */
  remove(piece) {
    const going = this.find(piece);
    const staying = [...this.#held.values()].filter(({ button }) => button !== going);
    this.hold(staying.map((one) => one.piece));
  }

  /** Moves the focus to where the Tab key would take it. */
  focus() {
    this.#buttons()
      .find(({ tabIndex }) => tabIndex === 0)
      ?.focus();
  }

  destroy() {
    this.#resizing.disconnect();
  }

  #buttons() {
    return [...this.#held.values()].map(({ button }) => button);
  }

  /** @param {Piece} piece */
  #button(piece) {
    const { name, draw, onPick } = this.#kind;
    const props = { type: "button", value: String(piece), tabindex: -1, "aria-label": name(piece) };
    return h("button", { ...props, onclick: () => onPick(piece) }, draw(piece));
  }

  #layOut() {
    if (!this.#room?.width) return;
    const [buttons, { shape }] = [this.#buttons(), this.#kind];
    const { columns, size, step, rise, depth } = arrange(buttons.length || 1, this.#room, shape);
    const isOneRow = buttons.length <= columns;
    setAttribute(this.#fan, "data-one-row", isOneRow);
    this.#fan.style.setProperty("--size", `${size}px`);
    this.#fan.style.setProperty("height", `${depth}px`);

    buttons.forEach((button, index) => {
      const row = Math.floor(index / columns);
      const inRow = Math.min(columns, buttons.length - row * columns);
      const offset = (index % columns) - (inRow - 1) / 2;
      const lean = isOneRow && shape.corner[0] < 1 ? offset / Math.max(3, inRow / 2) : 0;
      button.style.setProperty("--x", `${offset * step}px`);
      button.style.setProperty("--y", `${isOneRow ? 12 + 8 * lean ** 2 : row * rise}px`);
      button.style.setProperty("--lean", `${lean * 6}deg`);
    });
  }
}
