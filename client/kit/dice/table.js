/** The table that dice games share: a board as large as fits, and a tray for the die. */

import { h, svg } from "../dom.js";
import { prefersStill } from "../motion.js";

/** How far the wooden frame reaches beyond the squares. */
export const FRAME = 22;

/**
 * Lays the table out on the stage, and gives the framed board to draw on.
 * @param {HTMLElement} stage
 * @param {{label: string, width: number, height: number}} inside the board within its frame
 * @param {Element[]} controls
 */
export function layTable(stage, { label, width, height }, ...controls) {
  const outer = { x: -FRAME, y: -FRAME, width: width + 2 * FRAME, height: height + 2 * FRAME };
  const board = svg(
    "svg",
    {
      class: "dice-board",
      viewBox: Object.values(outer).join(" "),
      role: "img",
      "aria-label": label,
      "data-board": true,
    },
    svg("rect", { class: "dice-frame", ...outer, rx: 30 }),
  );
  const tray = h("div", { class: "dice-tray" }, ...controls);
  const table = h("div", { class: "dice-table" }, board, tray);
  table.style.setProperty("--ratio", String(outer.width / outer.height));
  stage.append(table);
  return board;
}

/**
 * A sound that belongs to a motion, and so is left out when the motion is.
 * @param {Pick<import("../../games/contract.js").Shell, "sound">} shell
 * @param {AbortSignal} signal
 */
export function footsteps(shell, signal) {
  return () => {
    if (!signal.aborted && !prefersStill()) shell.sound("step");
  };
}
