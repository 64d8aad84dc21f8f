/** The players round the table, clockwise from the seat nearest the screen. */

import { h, setAttribute } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { cardBack } from "./cards.js";
import { aboutSeat, presence } from "./words.js";

/** @typedef {import("./index.js").Scene} Scene */

const BACKS_SHOWN = 7;

/**
 * Where the `place`-th of `rivals` sits on a horseshoe, as a CSS grid area. The grid has ten
 * half-columns, so that any number of seats can be centred along the top.
 * @param {number} place
 * @param {number} rivals
 */
function areaOf(place, rivals) {
  const perSide = rivals > 7 ? 2 : Number(rivals > 2);
  const onTop = rivals - 2 * perSide;
  const down = perSide === 1 ? "span 2" : "span 1";
  if (place < perSide) return `${1 + perSide - place} / 1 / ${down} / span 2`;
  if (place >= perSide + onTop) return `${2 + place - perSide - onTop} / 9 / ${down} / span 2`;
  const span = onTop <= 2 ? 4 : 2;
  return `1 / ${6 - (onTop * span) / 2 + (place - perSide) * span} / span 1 / span ${span}`;
}

class Seat {
  backs = h("span", { class: "uno-backs" });
  #count = h("b", { class: "uno-count" });
  #name = h("bdi", { class: "uno-name" });
  #note = h("span", { class: "uno-note" });
  #flag = h("span", { class: "uno-flag", dir: "auto" });
  #spoken = h("span", { class: "visually-hidden" });
  #plate = h(
    "div",
    { class: "uno-plate", "aria-hidden": "true" },
    h("span", { class: "uno-held" }, this.backs, this.#count),
    this.#name,
    this.#note,
    this.#flag,
  );
  node = h("li", { class: "uno-seat" }, this.#plate, this.#spoken);

  /**
   * @param {Scene} scene
   * @param {number} seat
   */
  draw(scene, seat) {
    const { view, options } = scene;
    const count = view.counts[seat];
    const exposed = view.exposed.includes(seat);
    const onLastCard = count === 1 && view.turn !== null;
    const hasCalled = onLastCard || (view.called && view.turn === seat);
    const notes = [presence(scene, seat), options.match_points && `★\u202f${view.points[seat]}`];

    this.#count.textContent = String(count);
    this.#name.textContent = scene.seats[seat]?.name ?? scene.name(seat);
    this.#note.textContent = notes.filter(Boolean).join(" · ");
    this.#flag.textContent = exposed ? t("uno.flag.exposed") : hasCalled ? t("uno.call") : "";
    this.#spoken.textContent = aboutSeat(scene, seat);
    const backs = Math.min(count, BACKS_SHOWN);
    if (this.backs.childElementCount !== backs) {
      this.backs.replaceChildren(...Array.from({ length: backs }, cardBack));
    }
    this.node.dataset.seat = String(seat);
    setAttribute(this.node, "aria-current", view.turn === seat && "true");
    setAttribute(this.node, "data-exposed", exposed);
    setAttribute(this.node, "data-gone", view.out.includes(seat) || !scene.seats[seat]?.online);
  }
}

export class Seats {
  /** @type {Seat[]} by place, the nearest first */
  #places = [];
  #side = 0;
  node = h("ol", { class: "uno-seats", "aria-label": t("uno.players") });

  /** @param {Scene} scene */
  draw(scene) {
    const size = scene.view.counts.length;
    if (this.#places.length !== size) this.#build(size);
    this.#side = scene.side;
    this.#places.forEach((place, index) => {
      place.draw(scene, (scene.side + index) % size);
    });
  }

  /** @param {number} seat */
  at(seat) {
    return this.#places[(seat - this.#side + this.#places.length) % this.#places.length];
  }

  /** @param {number} size */
  #build(size) {
    this.#places = Array.from({ length: size }, () => new Seat());
    this.#places.slice(1).forEach(({ node }, place) => {
      const area = areaOf(place, size - 1);
      node.style.setProperty("grid-area", area);
      setAttribute(node, "data-top", area.startsWith("1 "));
    });
    setAttribute(this.node, "data-roomy", size <= 3);
    this.node.replaceChildren(...this.#places.map(({ node }) => node));
  }
}
