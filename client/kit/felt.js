/** A table for cards or tiles: the players, a middle for the game's own, your hand and buttons. */

import { Air } from "./air.js";
import { h, setAttribute } from "./dom.js";
import { flourish } from "./motion.js";
import { isPlaying } from "./places.js";
import { CROWD, Seats } from "./seats.js";

/** @import { Scene } from "../games/contract.js" */

const MOST_IN_FLIGHT = 8;
const STAGGER = 70;

/**
 * A button for the felt. Say whether it can be used with `enable`.
 * @param {string} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function feltButton(name, label, onclick) {
  return h("button", { type: "button", class: "kit-button", name, onclick }, label);
}

/** @template Piece */
export class Felt {
  /** A size container. What is put in it is centred. */
  middle = h("div", { class: "kit-middle" });
  /** Holds the seats and the middle. A game may add things of its own to the corners. */
  table = h("div", { class: "kit-table", dir: "ltr" });
  air = new Air();
  /** @type {number | null} */
  #you = null;
  #hand;
  #back;

  /**
   * @param {HTMLElement} stage
   * @param {object} parts
   * @param {string} parts.class the game's own
   * @param {string} parts.label for the list of players
   * @param {import("./hand.js").Hand<Piece>} parts.hand
   * @param {() => SVGElement} parts.back draws a piece face down
   * @param {Element[]} [parts.buttons]
   * @param {boolean} [parts.inRow] seats everyone along the top, for a middle that needs the room
   */
  constructor(stage, { class: kind, label, hand, back, buttons = [], inRow = false }) {
    this.#hand = hand;
    this.#back = back;
    this.seats = new Seats(label, back, inRow);
    this.table.append(this.seats.node, this.middle);
    this.node = h(
      "div",
      { class: `kit-felt ${kind}`, "data-board": true },
      this.table,
      hand.node,
      h("div", { class: "kit-buttons" }, ...buttons),
      this.air.node,
    );
    stage.append(this.node);
  }

  /**
   * @param {Scene} scene
   * @param {import("./seats.js").Plate[]} plates by seat
   */
  draw(scene, plates) {
    const { view, you } = scene;
    this.#you = you;
    const holdsCards = view.turn !== null && you !== null && isPlaying(view, you);
    setAttribute(this.node, "data-bare", !holdsCards);
    setAttribute(this.node, "data-crowded", plates.length > CROWD);
    this.seats.draw(scene, plates);
  }

  /**
   * Where a seat's pieces are.
   * @param {number} seat
   */
  handOf(seat) {
    return seat === this.#you ? this.#hand.node : this.seats.at(seat).backs;
  }

  /**
   * A piece leaves a seat's hand.
   * @param {number} seat
   * @param {Piece} piece
   * @param {Element} art
   * @param {Element} to
   * @param {AbortSignal} signal
   * @param {{spin?: number, angle?: number}} [how]
   */
  play(seat, piece, art, to, signal, how) {
    const held = seat === this.#you ? this.#hand.find(piece) : undefined;
    const flight = this.air.fly(art, held ?? this.handOf(seat), to, signal, how);
    if (held) this.#hand.remove(piece);
    return flight;
  }

  /**
   * Pieces come into your hand, which must already hold them.
   * @param {Piece[]} pieces
   * @param {(piece: Piece) => Element} draw
   * @param {Element} from
   * @param {AbortSignal} signal
   */
  async receive(pieces, draw, from, signal) {
    const arrivals = pieces.slice(-MOST_IN_FLIGHT).map(async (piece, index) => {
      const place = this.#hand.find(piece) ?? this.#hand.node;
      const flight = this.air.fly(draw(piece), from, place, signal, { delay: index * STAGGER });
      // Only once every flight has been measured, or each would force a layout.
      await Promise.resolve();
      place.classList.add("arriving");
      await flight;
      place.classList.remove("arriving");
    });
    await Promise.all(arrivals);
  }

  /**
   * Pieces fly face down, one after another.
   * @param {number} count
   * @param {Element} from
   * @param {Element} to
   * @param {AbortSignal} signal
   */
  async pass(count, from, to, signal) {
    const flights = Array.from({ length: Math.min(count, MOST_IN_FLIGHT) }, (_, index) =>
      this.air.fly(this.#back(), from, to, signal, { delay: index * STAGGER }),
    );
    await Promise.all(flights);
  }

  /**
   * Deals the hands that are drawn, which are out of sight until they have arrived.
   * @param {number[]} counts by seat
   * @param {Element} from
   * @param {AbortSignal} signal
   */
  async deal(counts, from, signal) {
    setAttribute(this.node, "data-dealing", true);
    await Promise.all(
      counts.map((count, seat) => this.pass(count, from, this.handOf(seat), signal)),
    );
    setAttribute(this.node, "data-dealing", false);
  }

  /**
   * A word over a seat. It fades by itself, and holds nothing up.
   * @param {number} seat
   * @param {"good" | "bad"} mood
   * @param {string} word
   * @param {AbortSignal} signal
   */
  shout(seat, mood, word, signal) {
    flourish(this.node, this.seats.at(seat).face, { mood, word }, signal);
  }

  destroy() {
    this.#hand.destroy();
  }
}
