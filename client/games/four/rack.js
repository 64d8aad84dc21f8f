/** The upright rack, with its discs behind a wooden face. A place is 100 units wide. */

import { drawDisc } from "../../kit/disc.js";
import { h, setAttribute, svg } from "../../kit/dom.js";

/** @typedef {[column: number, row: number]} Place row 0 is the lowest */
/** @import { Colour } from "../../kit/marks.js" */

export const COLUMNS = 7;
export const ROWS = 6;
/** The ways that a line can run. */
export const STEPS = { across: [1, 0], up: [0, 1], rising: [1, 1], falling: [1, -1] };

// The origin is the top left place's corner, with a place above for a disc about to fall.
const VIEW_BOX = "-24 -110 748 770";
const SLAB = "M6 -14H694q30 0 30 30V630H-24V16q0 -30 30 -30Z";

/** @param {Place} place */
export function over([column, row]) {
  return `translate(${column * 100}%, ${(ROWS - 1 - row) * 100}%)`;
}

/** @param {Place} place */
function centreOf([column, row]) {
  return `${column * 100 + 50} ${(ROWS - row) * 100 - 50}`;
}

/** @param {SVGElement[]} art */
function layer(...art) {
  return svg("svg", { viewBox: VIEW_BOX, "aria-hidden": "true" }, ...art);
}

function drawFace() {
  const holes = Array.from({ length: COLUMNS * ROWS }, (_, index) => {
    const [x, y] = [(index % COLUMNS) * 100 + 8, Math.floor(index / COLUMNS) * 100 + 50];
    return `M${x} ${y}a42 42 0 1 0 84 0a42 42 0 1 0 -84 0Z`;
  }).join("");
  const numbers = Array.from({ length: COLUMNS }, (_, column) =>
    svg("text", { class: "four-number", x: column * 100 + 50, y: 646 }, column + 1),
  );
  return [
    svg("path", { class: "four-bevel", d: holes, transform: "translate(0 4)" }),
    svg("path", { class: "four-face", d: SLAB + holes }),
    svg("rect", { class: "four-base", x: -24, y: 610, width: 748, height: 50, rx: 12 }),
    ...numbers,
  ];
}

export class Rack {
  /** @type {Map<string, {place: Place, colour: Colour, node: HTMLElement}>} */
  #discs = new Map();
  #layer = h("div", { class: "four-discs" });
  #line = svg("path", { class: "four-line" });
  #last = svg("circle", { class: "four-last" });
  node = h(
    "div",
    { class: "four-rack", dir: "ltr" },
    layer(svg("path", { class: "four-back", d: SLAB })),
    this.#layer,
    layer(...drawFace()),
    layer(this.#last, this.#line),
  );

  /**
   * @param {Pick<import("./types.js").FourView, "columns" | "last" | "line">} position
   * @param {(seat: number) => Colour} colourOf
   */
  draw({ columns, last, line }, colourOf) {
    for (const { place, node } of this.discsBeyond(columns)) {
      node.remove();
      this.#discs.delete(String(place));
    }
    for (const [column, seats] of columns.entries()) {
      for (const [row, seat] of seats.entries()) {
        const wins = line.some((place) => String(place) === String([column, row]));
        setAttribute(this.put([column, row], colourOf(seat)), "data-wins", wins);
      }
    }
    this.mark(line.length ? null : last, line);
  }

  /**
   * @param {Place | null} last
   * @param {Place[]} line
   */
  mark(last, line) {
    setAttribute(this.node, "data-won", line.length > 0);
    setAttribute(this.#last, "r", last ? 45 : 0);
    setAttribute(this.#last, "transform", last && `translate(${centreOf(last)})`);
    // One disc can complete two lines, so every four in a row among them gets a stroke.
    const has = (/** @type {number[]} */ place) =>
      line.some((one) => String(one) === String(place));
    const strokes = line.flatMap(([x, y]) =>
      Object.values(STEPS)
        .filter(([dx, dy]) => [1, 2, 3].every((n) => has([x + n * dx, y + n * dy])))
        .map(([dx, dy]) => `M${centreOf([x, y])}l${300 * dx} ${-300 * dy}`),
    );
    setAttribute(this.#line, "d", strokes.join("") || null);
  }

  /**
   * @param {Place} place
   * @param {Colour} colour
   */
  put(place, colour) {
    const there = this.#discs.get(String(place));
    if (there?.colour === colour) return there.node;
    there?.node.remove();
    const node = h("div", { class: "four-disc", "data-at": String(place) }, drawDisc(colour));
    node.style.transform = over(place);
    this.#layer.append(node);
    this.#discs.set(String(place), { place, colour, node });
    return node;
  }

  /**
   * Those in the rack that these columns do not have.
   * @param {number[][]} columns
   */
  discsBeyond(columns) {
    return [...this.#discs.values()].filter(
      ({ place: [column, row] }) => row >= columns[column].length,
    );
  }
}
