/** The score sheet. A narrow stage shows one player's column at a time, and a wide one them all. */

import { enable, rove, singlePress } from "../../kit/controls.js";
import { h, refill, setAttribute, setText, svg } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { drawMedal } from "../../kit/marks.js";
import { distinctName } from "../../kit/names.js";
import { placeOf } from "../../kit/places.js";
import { drawPortrait, sitterOf } from "../../kit/portrait.js";
import { dieArt } from "../../kit/tray.js";
import { aboutBox, boxName, LOWER, UPPER } from "./words.js";

/** @import { Scene } from "./index.js" */
/** @import { Box } from "./words.js" */

const BONUS_AT = 63;

/** One line of the sheet, with a cell for each seat. */
class Line {
  /** @type {HTMLElement[]} */
  cells = [];

  /**
   * @param {HTMLElement} node
   * @param {Box | "bonus"} box
   */
  constructor(node, box) {
    const face = box === "bonus" ? 0 : UPPER.indexOf(box) + 1;
    this.node = node;
    const gloss = face === 0 && h("small", {}, t(`yacht.gloss.${box}`));
    const name = h("span", {}, boxName(box), " ", gloss);
    this.name = gloss ? `${boxName(box)}, ${gloss.textContent}` : boxName(box);
    node.append(h("span", { class: "yacht-name" }, face > 0 && dieArt(face), name), " ");
  }

  /**
   * @param {number} seat
   * @param {number | string} text
   * @param {Record<string, boolean>} states
   */
  write(seat, text, states) {
    this.cells[seat] ??= this.node.appendChild(h("b", { dir: "ltr" }));
    setText(this.cells[seat], String(text));
    for (const [state, holds] of Object.entries(states))
      setAttribute(this.cells[seat], `data-${state}`, holds);
  }
}

export class Sheet {
  /** @type {Map<Box, Line>} */
  #lines = new Map();
  #bonus = new Line(h("div", { class: "yacht-line" }), "bonus");
  /** @type {HTMLButtonElement[]} */
  #tabs = [];
  /** @type {string[]} */
  #drawnTabs = [];
  #players = h("div", {
    class: "yacht-players",
    role: "toolbar",
    "aria-label": t("yacht.players"),
  });
  #boxes = h("div", { class: "yacht-boxes", role: "group" });
  #resetTabStops = [rove(this.#players), rove(this.#boxes, { byPlace: true })];
  node = h("div", { class: "yacht-sheet" }, this.#players, this.#boxes);
  #onLook;

  /**
   * @param {(box: Box) => void} onFill
   * @param {(seat: number) => void} onLook
   */
  constructor(onFill, onLook) {
    this.#onLook = onLook;
    for (const box of [...UPPER, ...LOWER]) {
      const props = { type: "button", class: "yacht-line", value: box };
      const line = new Line(h("button", { ...props, ...singlePress(() => onFill(box)) }), box);
      this.#lines.set(box, line);
      this.#boxes.append(line.node);
      if (box === UPPER.at(-1)) this.#boxes.append(this.#bonus.node);
    }
  }

  /**
   * @param {Scene} scene
   * @param {number} shown whose column is open
   */
  draw(scene, shown) {
    const { view, legal } = scene;
    this.node.style.setProperty("--seats", String(view.totals.length));
    setAttribute(this.#players, "data-crowded", view.totals.length > 4);
    setAttribute(this.#boxes, "aria-label", t("yacht.card_of", { name: scene.name(shown) }));
    for (const [box, line] of this.#lines) {
      const isLegal = legal.some((action) => action.type === "score" && action.box === box);
      enable(line.node, isLegal && shown === view.turn);
      setAttribute(line.node, "aria-label", aboutBox(scene, shown, box, line.name));
      for (const [seat, card] of view.cards.entries()) {
        const offered = seat === view.turn ? view.would_score[box] : undefined;
        line.write(seat, card[box] ?? offered ?? "", {
          shown: seat === shown,
          offered: offered !== undefined,
          nothing: offered === 0,
          last: String(view.last) === String([seat, box]),
        });
      }
    }
    for (const [seat, bonus] of view.bonuses.entries()) {
      const states = { shown: seat === shown, pending: !bonus };
      this.#bonus.write(seat, bonus || `${view.upper[seat]}/${BONUS_AT}`, states);
      this.#drawTab(scene, seat, seat === shown);
    }
    for (const reset of this.#resetTabStops) reset();
  }

  /**
   * @param {Box | "bonus"} box
   * @param {number} seat
   */
  cell(box, seat) {
    return /** @type {Line} */ (box === "bonus" ? this.#bonus : this.#lines.get(box)).cells[seat];
  }

  /**
   * @param {Scene} scene
   * @param {number} seat
   * @param {boolean} isShown
   */
  #drawTab({ view, seats, name }, seat, isShown) {
    this.#tabs[seat] ??= this.#players.appendChild(
      h("button", { type: "button", "data-seat-place": seat, onclick: () => this.#onLook(seat) }),
    );
    const [tab, player, place] = [this.#tabs[seat], seats[seat], placeOf(view, seat)];
    setAttribute(tab, "aria-pressed", String(isShown));
    setAttribute(tab, "aria-current", seat === view.turn && "true");
    setAttribute(tab, "data-out", view.out.includes(seat));
    const [sitter, names] = [
      player && sitterOf(player, false),
      seats.map((one) => one?.name ?? ""),
    ];
    const drawn = JSON.stringify([sitter, names, place, view.totals[seat]]);
    if (drawn === this.#drawnTabs[seat]) return;
    this.#drawnTabs[seat] = drawn;
    const medal = place && drawMedal(place, { x: -11, y: 11 });
    refill(
      tab,
      svg(
        "svg",
        { viewBox: "-21 -21 42 42", "aria-hidden": "true" },
        sitter && drawPortrait(sitter),
        medal,
      ),
      distinctName(player?.name ?? name(seat), names),
      h("b", {}, view.totals[seat]),
    );
  }
}
