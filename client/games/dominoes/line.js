/** The tiles on the table, and at each end the number that it takes. */

import { rove } from "../../kit/controls.js";
import { h, setAttribute, setText } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { tileArt } from "../../kit/tile.js";
import { layOut } from "./geometry.js";

/** @import { End, Tile } from "./index.js" */
/** @typedef {Pick<import("./types.js").DominoesView, "line" | "lead" | "last" | "ends">} Laid */

/** @type {End[]} */
const ENDS = ["left", "right"];
/** Half a tile in pixels, as style.css draws it before it is scaled. */
const DRAWN = 50;

export class Line {
  #tiles = h("div", { class: "dominoes-tiles", "aria-hidden": "true" });
  #ends = h("div", { class: "dominoes-ends", role: "toolbar", "aria-label": t("dominoes.ends") });
  /** @type {Map<string, HTMLElement>} */
  #nodes = new Map();
  /** @type {Laid | undefined} */
  #laid;
  /** @type {DOMRectReadOnly | undefined} */
  #room;
  #resizing = new ResizeObserver(([{ contentRect }]) => {
    this.#room = contentRect;
    if (this.#laid) this.draw(this.#laid);
  });
  #buttons;
  node = h("div", { class: "dominoes-line" }, this.#tiles, this.#ends);

  /** @param {(end: End) => void} onChoose */
  constructor(onChoose) {
    this.#buttons = ENDS.map((value) =>
      h("button", { type: "button", value, onclick: () => onChoose(value) }, h("b")),
    );
    this.#ends.append(...this.#buttons);
    rove(this.#ends);
    this.#resizing.observe(this.node);
  }

  /**
   * @param {Laid} laid
   * @returns {{node: HTMLElement, tile: Tile, angle: number} | undefined} the latest tile
   */
  draw(laid) {
    this.#laid = laid;
    const { line, lead, last, ends } = laid;
    this.#hold(line);
    this.#ends.hidden = !ends;
    const room = this.#room;
    if (!ends || !room?.width || !room.height) return undefined;

    const largest = Math.max(34, Math.min(room.width / 14, room.height / 6));
    const { unit, spots, ends: points } = layOut(line, lead, room, largest);
    this.node.style.setProperty("--unit", `${unit}px`);
    points.forEach(({ x, y }, at) => {
      const button = this.#buttons[at];
      button.style.transform = `translate(${x}px, ${y}px)`;
      setText(button.children[0], String(ends[at]));
      setAttribute(button, "aria-label", t("dominoes.end", { number: ends[at] }));
    });
    const latest = last === "left" ? 0 : line.length - 1;
    return [...this.#nodes.values()].map((node, at) => {
      const { x, y, angle } = spots[at];
      node.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${unit / DRAWN})`;
      setAttribute(node, "data-latest", at === latest);
      return { node, tile: line[at], angle };
    })[latest];
  }

  /** @param {boolean} isAsking the ends are buttons only while one of them is to be chosen */
  ask(isAsking) {
    this.#ends.inert = !isAsking;
    if (isAsking) this.#buttons[0].focus();
  }

  destroy() {
    this.#resizing.disconnect();
  }

  /** @param {Tile[]} line each tile keeps its node, and so slides when the line makes room */
  #hold(line) {
    const old = this.#nodes;
    this.#nodes = new Map();
    for (const tile of line) {
      const key = String(tile);
      const node = old.get(key) ?? h("div", { "data-tile": key }, tileArt(tile));
      if (!old.delete(key)) this.#tiles.append(node);
      this.#nodes.set(key, node);
    }
    for (const node of old.values()) node.remove();
  }
}
