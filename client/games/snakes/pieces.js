/** The pawns: waiting in the pen, on the squares, or lined up with their medals. */

import { spread } from "../../kit/dice/crowd.js";
import { Pawn, stack } from "../../kit/dice/pawn.js";
import { refill, setAttribute, svg } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { drawMedal } from "../../kit/marks.js";
import { placeOf } from "../../kit/places.js";
import { sitterOf } from "../../kit/portrait.js";
import { LEDGE, PEN_PITCH, SIDE, spotAfterFinishing, spotOf } from "./geometry.js";

/** @typedef {import("../contract.js").Scene<import("./types.js").Types>} Scene */

const LABEL_ROOM = 216;
const ONE_ROLL_FROM_GOAL = 94;

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export function isNearWin({ view }, seat) {
  const isOpen = view.turn !== null && view.finished.length === 0;
  return isOpen && !view.out.includes(seat) && view.positions[seat] >= ONE_ROLL_FROM_GOAL;
}

/**
 * Beside a pawn that is lined up, and at the foot of one that is still where the round left it.
 * @param {import("../../kit/dice/pawn.js").Spot} pawn
 * @param {boolean} isLinedUp
 */
function medalSpot({ x, y }, isLinedUp) {
  return isLinedUp ? { x: x + 58, y, scale: 2.9 } : { x: x + 26, y: y + 22, scale: 2.5 };
}

export class Pieces {
  /** @type {Pawn[]} by seat */
  pawns = [];
  #floor = svg("rect", { class: "snakes-pen", y: SIDE + 10, height: LEDGE, rx: 20 });
  #label = svg("text", { class: "snakes-start", y: SIDE + 58 }, t("snakes.start"));
  pen = svg("g", {}, this.#floor, this.#label);
  medals = svg("g");

  /** @param {HTMLElement} layer for the pawns */
  constructor(layer) {
    this.layer = layer;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { view, options, colourOf } = scene;
    const seats = [...view.positions.keys()];
    const finished = options.play_on ? view.finished : [];
    const racing = seats.filter((seat) => !view.out.includes(seat) && !finished.includes(seat));
    this.pawns = seats.map((seat) =>
      this.pawns[seat]?.colour === colourOf(seat) ? this.pawns[seat] : new Pawn(colourOf(seat)),
    );

    const spots = [
      ...spread(racing.map((seat) => spotOf(view.positions[seat], seat))),
      ...finished.map((_, index) => spotAfterFinishing(index, finished.length)),
    ];
    const shown = [...racing, ...finished].map((seat, index) => {
      const pawn = this.pawns[seat];
      const player = scene.seats[seat];
      if (player) pawn.wear(sitterOf(player, isNearWin(scene, seat)));
      pawn.place(spots[index]);
      setAttribute(pawn.node, "data-seat-place", seat);
      setAttribute(pawn.node, "data-at", view.positions[seat]);
      setAttribute(pawn.node, "data-active", seat === view.turn);
      return pawn;
    });
    stack(this.layer, shown);

    const medals = [...finished, ...racing].flatMap((seat) => {
      const place = placeOf(view, seat);
      return place
        ? drawMedal(place, medalSpot(this.pawns[seat].spot, finished.includes(seat)))
        : [];
    });
    refill(this.medals, ...medals);
    const isWaitedIn = racing.some((seat) => view.positions[seat] === 0);
    this.#drawPen(seats.length, isWaitedIn || finished.length === 0);
  }

  /**
   * @param {number} seats
   * @param {boolean} needed otherwise it makes way for those who have finished
   */
  #drawPen(seats, needed) {
    const stalls = seats * PEN_PITCH;
    setAttribute(this.#floor, "width", stalls + LABEL_ROOM);
    setAttribute(this.#label, "x", stalls + LABEL_ROOM / 2 + 8);
    setAttribute(this.pen, "display", !needed && "none");
  }
}
