/** The dialog that asks for a wild's colour, or whom to swap hands with. */

import { chooseOne } from "../../kit/choose.js";
import { t } from "../../kit/i18n.js";
import { mark } from "../../kit/marks.js";
import { partnerOf } from "../../kit/places.js";
import { colourName, partsOf } from "./cards.js";

/** @typedef {import("./index.js").Scene} Scene */
/** @typedef {import("./types.js").GameAction} Action */

/**
 * @param {Scene} scene
 * @param {Action[]} actions
 * @param {(action: Action) => void} choose
 * @param {HTMLElement | null} call a UNO! button, since the dialog shuts off the one on the table
 */
export function openPicker(scene, actions, choose, call) {
  const title = t(
    "color" in actions[0] && actions[0].color ? "uno.pick.colour" : "uno.pick.target",
  );
  const choices = actions.map((action) => ({ action, ...choiceOf(scene, action) }));
  return chooseOne(title, choices, ({ action }) => choose(action), call);
}

/**
 * Lets a tap on the backdrop through to a button that shows behind it, and keeps the dialog open.
 * @param {HTMLDialogElement} dialog
 * @param {HTMLElement} button
 */
export function reachBehind(dialog, button) {
  /** @param {MouseEvent} click */
  function forward(click) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const isOver = click.x >= left && click.x <= right && click.y >= top && click.y <= bottom;
    if (click.target !== dialog || !isOver) return;
    click.stopImmediatePropagation();
    button.click();
  }
  dialog.addEventListener("click", forward, true);
}

/**
 * @param {Scene} scene
 * @param {Action & {color?: import("./cards.js").Colour | null, target?: number | null}} action
 */
function choiceOf({ view, name, you }, { color, target }) {
  if (color) {
    const count = view.hand.filter((card) => partsOf(card).colour === color).length;
    const note = t("uno.pick.held", { count });
    return {
      value: color,
      label: colourName(color),
      note,
      art: mark(color),
      class: `uno-${color}`,
    };
  }
  const seat = Number(target);
  const notes = [t("uno.cards", { count: view.counts[seat] })];
  if (partnerOf(view, seat) === you) notes.push(t("uno.seat.partner"));
  return { value: seat, label: name(seat), note: notes.join(" · ") };
}
