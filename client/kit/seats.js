/** The players round a table, clockwise from the seat nearest the screen. It seats up to ten. */

import { h, refill, setAttribute, setText, svg } from "./dom.js";
import { drawMedal } from "./marks.js";
import { distinctName } from "./names.js";
import { placeOf, teamOf } from "./places.js";
import { drawPortrait, sitterOf } from "./portrait.js";

/** @import { Scene } from "../games/contract.js" */

/**
 * What a game says of a seat. Its face, name, team, medal and turn come from the scene.
 * @typedef {object} Plate
 * @property {number} count how many pieces it holds
 * @property {string} spoken all of it in a sentence, with the name
 * @property {string} [note] a few characters under the name
 * @property {string} [flag] a word or two that stand out
 * @property {boolean} [alarm] the flag is red
 */

/** More seats than this sit two to a side. */
export const CROWD = 8;
const BACKS_SHOWN = 7;
/** At a larger table a fan is too small to count, and every card costs each frame its time. */
const BACKS_IN_ALL = 30;
/** A longer name is set smaller. */
const SHORT_NAME = 7;

/**
 * Where the `place`-th of `rivals` sits on a horseshoe, as a CSS grid area. The grid has ten
 * half-columns, so that any number of seats can be centred along the top.
 * @param {number} place
 * @param {number} rivals
 */
function areaOf(place, rivals) {
  const perSide = rivals >= CROWD ? 2 : Number(rivals > 2);
  const onTop = rivals - 2 * perSide;
  const down = perSide === 1 ? "span 2" : "span 1";
  if (place < perSide) return `${1 + perSide - place} / 1 / ${down} / span 2`;
  if (place >= perSide + onTop) return `${2 + place - perSide - onTop} / 9 / ${down} / span 2`;
  const span = onTop <= 2 ? 4 : 2;
  return `1 / ${6 - (onTop * span) / 2 + (place - perSide) * span} / span 1 / span ${span}`;
}

class Seat {
  backs = h("span", { class: "kit-backs" });
  face = svg("svg", { class: "kit-face", viewBox: "-21 -21 42 42" });
  #drawn = "";
  #count = h("b", { class: "kit-count" });
  #medal = svg("svg", { class: "kit-medal", viewBox: "-11 -11 22 22" });
  #team = h("b", { class: "kit-team" });
  #name = h("span", { class: "kit-name" });
  #note = h("span", { class: "kit-note", dir: "auto" });
  #flag = h("span", { class: "kit-flag", dir: "auto" });
  #spoken = h("span", { class: "visually-hidden" });
  #plate = h(
    "div",
    { class: "kit-plate", "aria-hidden": "true" },
    h(
      "span",
      { class: "kit-person" },
      this.face,
      h("span", { class: "kit-held" }, this.backs, this.#count, this.#medal),
    ),
    this.#name,
    h("span", { class: "kit-notes" }, this.#team, this.#note),
    this.#flag,
  );
  node = h("li", { class: "kit-seat" }, this.#plate, this.#spoken);

  /**
   * @param {Scene} scene
   * @param {number} seat
   * @param {Plate} plate
   */
  draw(scene, seat, { count, spoken, note = "", flag = "", alarm = false }) {
    const { view } = scene;
    this.#drawPerson(scene, seat);
    setText(this.#team, teamOf(view, seat));
    setText(this.#count, String(count));
    setText(this.#note, note);
    setText(this.#flag, flag);
    setText(this.#spoken, spoken);
    setAttribute(this.face, "data-seat-place", seat);
    setAttribute(this.node, "data-seat", seat);
    setAttribute(this.node, "aria-current", view.turn === seat && "true");
    setAttribute(this.node, "data-alarm", alarm);
    setAttribute(this.node, "data-team", teamOf(view, seat) || null);
    setAttribute(this.node, "data-noted", Boolean(view.teams || note));
    setAttribute(this.node, "data-gone", view.out.includes(seat) || !scene.seats[seat]?.online);
  }

  /**
   * @param {number} count
   * @param {() => SVGElement} drawBack
   */
  hold(count, drawBack) {
    const { children, style } = this.backs;
    while (children.length > count) this.backs.lastChild?.remove();
    while (children.length < count) {
      const back = drawBack();
      back.style.setProperty("--nth", String(children.length));
      this.backs.append(back);
    }
    style.setProperty("--middle", String((count - 1) / 2));
  }

  /**
   * @param {Scene} scene
   * @param {number} seat
   */
  #drawPerson({ view, seats, name: nameOf }, seat) {
    const player = seats[seat];
    const sitter = player && sitterOf(player, false);
    const [name, names] = [player?.name ?? nameOf(seat), seats.map((one) => one?.name ?? "")];
    const place = placeOf(view, seat);
    const drawn = JSON.stringify([sitter, name, names, place]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    refill(this.face, sitter && drawPortrait(sitter));
    refill(this.#name, distinctName(name, names));
    refill(this.#medal, place && drawMedal(place, { x: 0, y: 0 }));
    setAttribute(this.#name, "data-long", name.length > SHORT_NAME);
    setAttribute(this.node, "data-placed", place !== null);
  }
}

export class Seats {
  /** @type {Seat[]} by place, the nearest first */
  #places = [];
  #side = 0;
  #drawBack;
  #inRow;

  /**
   * @param {string} label
   * @param {() => SVGElement} drawBack
   * @param {boolean} inRow all in one row, in place of a horseshoe
   */
  constructor(label, drawBack, inRow) {
    this.#drawBack = drawBack;
    this.#inRow = inRow;
    this.node = h("ol", { class: "kit-seats", "aria-label": label, "data-row": inRow });
  }

  /**
   * @param {Scene} scene
   * @param {Plate[]} plates by seat
   */
  draw(scene, plates) {
    if (this.#places.length !== plates.length) this.#build(plates.length);
    this.#side = scene.side;
    const most = Math.min(BACKS_SHOWN, Math.floor(BACKS_IN_ALL / plates.length));
    plates.forEach((plate, seat) => {
      this.at(seat).draw(scene, seat, plate);
      this.at(seat).hold(Math.min(plate.count, most), this.#drawBack);
    });
  }

  /** @param {number} seat */
  at(seat) {
    return this.#places[(seat - this.#side + this.#places.length) % this.#places.length];
  }

  /** @param {number} size */
  #build(size) {
    this.#places = Array.from({ length: size }, () => new Seat());
    this.node.replaceChildren(...this.#places.map(({ node }) => node));
    setAttribute(this.node, "data-roomy", size <= 3);
    if (this.#inRow) return;
    setAttribute(this.#places[0].node, "data-nearest", true);
    this.#places.slice(1).forEach(({ node }, place) => {
      const area = areaOf(place, size - 1);
      node.style.setProperty("grid-area", area);
      setAttribute(node, "data-top", area.startsWith("1 "));
      setAttribute(node, "data-lowest", area.startsWith("3 "));
    });
  }
}
