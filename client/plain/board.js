/** The plain board: a declared grid, each other field of the view, and a button for each other action. */

import { enable } from "../kit/controls.js";
import { h, refill, setAttribute } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { isOnGrid, PlainGrid } from "./grid.js";
import { deedInWords, gridOf, inWords, labelFor, ownFields } from "./words.js";

/** @import { Board, Scene, Shell } from "../games/contract.js" */

/**
 * @param {string} id
 * @param {HTMLElement} stage
 * @param {Shell} shell
 * @returns {Board}
 */
export function mountPlain(id, stage, shell) {
  const label = t("plain.position");
  const fields = h("dl");
  const position = h("section", { class: "panel", tabindex: 0, "aria-label": label }, fields);
  const actions = h("div", { class: "plain-actions" });
  const grid = new PlainGrid(id, shell);
  const board = h(
    "div",
    { class: "plain-board", "data-board": true },
    grid.node,
    position,
    actions,
  );
  stage.append(board);
  /** @type {string[]} as JSON, by which a button that is kept finds its action again */
  let legal = [];

  /**
   * @param {string} json
   * @param {Scene} scene
   */
  function buttonFor(json, scene) {
    const action = JSON.parse(json);
    const onclick = () => legal.includes(json) && shell.act(action);
    const props = { type: "button", class: "button", dir: "auto", "data-action": json, onclick };
    return h("button", props, deedInWords(id, action, scene));
  }

  /** @param {Scene} scene */
  function offer(scene) {
    const declared = gridOf(scene);
    const offGrid = scene.legal.filter((action) => !declared || !isOnGrid(declared, action));
    legal = offGrid.map((action) => JSON.stringify(action));
    // Between turns the last buttons stay, so that the page does not jump and focus is not lost.
    if (scene.legal.length === 0 && !scene.view.places) {
      for (const element of actions.children) enable(element, false);
      return;
    }
    const hadFocus = actions.contains(document.activeElement);
    for (const element of actions.children) setAttribute(element, "aria-disabled", null);
    refill(actions, ...legal.map((json) => buttonFor(json, scene)));
    if (hadFocus && !actions.contains(document.activeElement)) {
      /** @type {HTMLElement | null} */ (board.querySelector('[tabindex="0"]'))?.focus();
    }
  }

  return {
    draw(scene) {
      const rows = ownFields(scene).map(([name, value]) =>
        h("div", {}, h("dt", {}, labelFor(id, name)), h("dd", {}, drawValue(id, value))),
      );
      refill(fields, ...rows);
      grid.node.hidden = !gridOf(scene);
      position.hidden = rows.length === 0;
      setAttribute(board, "data-grid", !grid.node.hidden);
      if (gridOf(scene)) grid.draw(scene);
      offer(scene);
    },
    async animate() {},
    destroy: () => grid.destroy(),
  };
}

/**
 * @param {string} id
 * @param {unknown} value
 */
function drawValue(id, value) {
  if (!Array.isArray(value) || value.length === 0) return h("bdi", {}, inWords(id, value));
  if (value.every(Array.isArray)) return drawGrid(id, value);
  const items = value.map((item) => h("li", { dir: "auto" }, inWords(id, item)));
  return h("ol", { class: "plain-list" }, ...items);
}

/**
 * It is numbered, and keeps its order in every script, since actions name its rows and columns.
 * @param {string} id
 * @param {unknown[][]} rows
 */
function drawGrid(id, rows) {
  const width = Math.max(...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, index) => h("th", { scope: "col" }, index));
  const body = rows.map((row, index) => {
    const cells = row.map((cell) => h("td", {}, inWords(id, cell)));
    return h("tr", {}, h("th", { scope: "row" }, index), ...cells);
  });
  return h("table", { dir: "ltr" }, h("tr", {}, h("th", {}, "#"), ...columns), ...body);
}
