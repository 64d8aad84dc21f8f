/** Several dice and the button that throws them. A tap on a die keeps it out of the next throw. */

import { enable, rove, singlePress } from "./controls.js";
import { h, setAttribute, setText, svg } from "./dom.js";
import { loadTexts, t } from "./i18n.js";
import { play } from "./motion.js";
import { drawPips } from "./pips.js";

await loadTexts("kit");

/**
 * A die seen from above, as wide as whatever holds it.
 * @param {number} value 0 for a blank one
 */
export function dieArt(value) {
  const face = svg("rect", { x: 1.5, y: 1.5, width: 97, height: 97, rx: 18 });
  const props = { class: "kit-die", viewBox: "0 0 100 100", "aria-hidden": "true" };
  return svg("svg", props, face, drawPips(value));
}

/**
 * @typedef {object} Throw
 * @property {number[] | null} dice null or empty before the first throw
 * @property {number[]} [kept] the places that were kept from the last throw
 * @property {unknown} [id] what tells one throw from the next, should the same dice fall
 * @property {boolean} canThrow
 * @property {string} label for the button
 */

export class Tray {
  #row = h("div", { class: "kit-dice", role: "toolbar", "aria-label": t("kit.dice") });
  #resetTabStop = rove(this.#row);
  /** @type {Throw} */
  #throw = { dice: null, canThrow: false, label: "" };
  /** @type {Set<number>} */
  #kept = new Set();
  /** @type {number[]} as drawn */
  #faces = [];
  #dice;

  /**
   * @param {number} count
   * @param {(keep: number[]) => void} onThrow given the kept places, in rising order
   */
  constructor(count, onThrow) {
    this.#dice = Array.from({ length: count }, (_, place) =>
      h("button", { type: "button", value: place, onclick: () => this.#toggle(place) }),
    );
    this.#row.append(...this.#dice);
    const kept = () => [...this.#dice.keys()].filter((place) => this.#kept.has(place));
    const press = singlePress(() => this.#mayThrow() && onThrow(kept()));
    this.button = h("button", { type: "button", class: "button primary", ...press });
    this.node = h("div", { class: "kit-tray" }, this.#row, this.button);
    this.#show();
  }

  /** @param {Throw} thrown what the player has chosen to keep lasts until this is another throw */
  draw(thrown) {
    const [before, now] = [this.#throw, thrown].map(({ dice, kept, id }) =>
      JSON.stringify([dice, kept, id]),
    );
    if (now !== before) this.#kept = new Set(thrown.kept);
    this.#throw = thrown;
    this.#show();
  }

  /**
   * Throws those that were not kept.
   * @param {number[]} dice
   * @param {number[]} kept
   * @param {AbortSignal} signal
   */
  async tumble(dice, kept, signal) {
    this.draw({ ...this.#throw, dice, kept, canThrow: false });
    const falls = this.#dice.map((die, place) => {
      const keyframes = [
        { transform: `translateY(-70%) rotate(${place % 2 ? 400 : -320}deg) scale(0.5)` },
        { transform: "translateY(6%) rotate(14deg) scale(1.08)", offset: 0.7 },
        { transform: "none" },
      ];
      const timing = { duration: 420 + 45 * place, easing: "ease-out" };
      return kept.includes(place) || play(die.children[0], keyframes, timing, signal);
    });
    await Promise.all(falls);
  }

  /** Takes no tap until the next `draw`. */
  rest() {
    this.draw({ ...this.#throw, canThrow: false });
  }

  #mayKeep() {
    return this.#throw.canThrow && Boolean(this.#throw.dice?.length);
  }

  #mayThrow() {
    return this.#throw.canThrow && this.#kept.size < this.#dice.length;
  }

  /** @param {number} place */
  #toggle(place) {
    if (!this.#mayKeep()) return;
    if (!this.#kept.delete(place)) this.#kept.add(place);
    this.#show();
  }

  #show() {
    this.#dice.forEach((die, place) => {
      const [value, isKept] = [this.#throw.dice?.[place] ?? 0, this.#kept.has(place)];
      if (this.#faces[place] !== value) die.replaceChildren(dieArt(value));
      this.#faces[place] = value;
      setAttribute(die, "data-kept", isKept && t("kit.die.kept"));
      const name = t(value ? "kit.die" : "kit.die.blank", { place: place + 1, value });
      setAttribute(die, "aria-label", name);
      setAttribute(die, "aria-pressed", String(isKept));
      enable(die, this.#mayKeep());
    });
    setText(this.button, this.#throw.label);
    enable(this.button, this.#mayThrow());
    this.#resetTabStop();
  }
}
