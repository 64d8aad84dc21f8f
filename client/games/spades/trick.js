/**
 * The cards on the table, each in front of whoever played it. A trick that is over slides to its
 * taker, and stays face up there until the next is led.
 */

import { cardArt } from "../../kit/deck.js";
import { h, refill, setAttribute } from "../../kit/dom.js";

const SIDES = ["near", "left", "far", "right"];

export class Trick {
  #places = SIDES.map((side) => h("div", { "data-side": side }));
  #side = 0;
  node = h("div", { class: "spades-trick", "aria-hidden": "true" }, ...this.#places);

  /** @param {import("./index.js").Scene} scene */
  draw({ view, side }) {
    this.#side = side;
    const taken = view.trick.length === 0 ? view.last_trick : null;
    const { leader, cards } = taken ?? { leader: view.leader ?? 0, cards: view.trick };
    for (const nth of SIDES.keys()) this.lay(leader + nth, cards[nth], nth);
    this.crown(taken?.winner ?? view.winning);
    setAttribute(this.node, "data-taken", taken && this.placeOf(taken.winner).dataset.side);
  }

  /** @param {number} seat */
  placeOf(seat) {
    return this.#places[(seat - this.#side + SIDES.length) % SIDES.length];
  }

  /**
   * @param {number} seat
   * @param {string | undefined} card
   * @param {number} nth its place in the order of play
   */
  lay(seat, card, nth) {
    const place = this.placeOf(seat);
    setAttribute(place, "data-card", card);
    place.style.setProperty("--nth", String(nth));
    refill(place, card && cardArt(card));
  }

  /** @param {number | null} seat whose card is the best */
  crown(seat) {
    for (const place of this.#places)
      setAttribute(place, "data-best", seat !== null && place === this.placeOf(seat));
  }

  clear() {
    for (const seat of SIDES.keys()) this.lay(seat, undefined, 0);
    this.crown(null);
    setAttribute(this.node, "data-taken", null);
  }
}
