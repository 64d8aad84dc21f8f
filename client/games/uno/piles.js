/** The middle of the table: both piles, the direction, the colour in force and a pending draw. */

import { cardBack } from "../../kit/card.js";
import { h, setAttribute, setText, svg } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { mark } from "../../kit/marks.js";
import { cardArt, colourName } from "./cards.js";
import { aboutPiles } from "./words.js";

function arrow() {
  const path = svg("path", { d: "M17 56Q-1 31 16 5M6 8L16 5L18 15" });
  return svg("svg", { class: "uno-arrow", viewBox: "0 0 22 60" }, path);
}

export class Piles {
  #left = h("b", { class: "uno-count" });
  #pending = h("b", { class: "uno-pending" });
  #colour = h("span", { class: "uno-colour" });
  #shown = "";
  top = h("div", { class: "uno-top" });
  pile = h("div", { class: "uno-pile" }, cardBack(), this.#left);
  node = h(
    "div",
    { class: "uno-middle", role: "img" },
    h(
      "div",
      { class: "uno-piles" },
      arrow(),
      this.pile,
      h("div", { class: "uno-discards" }, this.top, this.#pending),
      arrow(),
    ),
    this.#colour,
  );

  /** @param {import("./index.js").Scene} scene */
  draw(scene) {
    const { view } = scene;
    this.showTop(view.top, view.color);
    setText(this.#left, String(view.draw_pile));
    setText(this.#pending, view.pending ? `+${view.pending}` : "");
    setAttribute(this.node, "data-direction", view.direction);
    setAttribute(this.node, "aria-label", aboutPiles(scene).join(" "));
    setAttribute(this.pile, "data-empty", view.draw_pile === 0);
  }

  /**
   * @param {string | null} card null before one is turned up
   * @param {import("./cards.js").Colour | null} colour
   */
  showTop(card, colour) {
    if (this.#shown === `${card} ${colour}`) return;
    this.#shown = `${card} ${colour}`;
    this.top.replaceChildren(card ? cardArt(card, colour) : "");
    const named = colour ? [mark(colour), colourName(colour)] : [t("uno.colour.none")];
    this.#colour.replaceChildren(...named);
  }
}
