/** "Choose one": large buttons, on the board or in a dialog. */

import { enable, rove, singlePress } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/**
 * @typedef {object} Choice
 * @property {string | number} value
 * @property {string} label
 * @property {string} [note] a smaller line
 * @property {Element | null} [art] a picture above the label
 * @property {string | null} [class] it may set `--suit` and `--on-suit`, the button's colours
 * @property {boolean} [enabled] true unless given
 */

/**
 * For the board, where a choice needs the rest in sight, as a bid needs the hand. Set `--columns`
 * to have other than two.
 * @template {Choice} C
 * @param {string} label
 * @param {C[]} choices
 * @param {(choice: C) => void} onChoose
 */
export function drawChoices(label, choices, onChoose) {
  const buttons = choices.map((choice) => {
    const { value, art, note, enabled = true } = choice;
    const press = singlePress(() => enabled && onChoose(choice));
    const props = { type: "button", class: choice.class, value, ...press };
    const words = [h("b", { dir: "auto" }, choice.label), note && h("small", {}, note)];
    const button = h("button", props, art, ...words);
    enable(button, enabled);
    return button;
  });
  const props = { class: "kit-choices", role: "toolbar", "aria-label": label };
  const group = h("div", props, ...buttons);
  rove(group, { byPlace: true })();
  return group;
}

/**
 * Asks in a dialog, which may be cancelled. Close it if the choice lapses.
 * @template {Choice} C
 * @param {string} title
 * @param {C[]} choices
 * @param {(choice: C) => void} onChoose
 * @param {import("./dom.js").Child} [more] goes under the choices
 * @returns {HTMLDialogElement}
 */
export function chooseOne(title, choices, onChoose, more) {
  const group = drawChoices(title, choices, (choice) => {
    dialog.close();
    onChoose(choice);
  });
  const dialog = openDialog(title, group, more);
  [...group.querySelectorAll("button")].find(({ tabIndex }) => tabIndex === 0)?.focus();
  return dialog;
}
