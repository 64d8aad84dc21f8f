/** The table that dice games share: a board as large as fits, and a tray for the die. */

import { h, setAttribute, svg } from "../dom.js";
import { prefersStill } from "../motion.js";

export const STAR = "M0 -30L9 -11L29 -9L14 5L18 25L0 15L-18 25L-14 5L-29 -9L-9 -11Z";

/** How far the wooden frame reaches beyond the squares. */
const FRAME = 22;

/**
 * Lays the table out on the stage, with a framed board to draw on. From the bottom up, its
 * layers are `ground` for what never changes, `board` for what sometimes does, `pawns` for pawns
 * alone, and `above`.
 * @param {HTMLElement} stage
 * @param {{label: string, width: number, height: number}} inside the board within its frame
 * @param {Element[]} controls
 */
export function layTable(stage, { label, width, height }, ...controls) {
  const frame = svg("rect", { class: "dice-frame", x: -FRAME, y: -FRAME, rx: 30 });
  const marks = { class: "dice-board", role: "img", "aria-label": label, "data-board": true };
  const [ground, board, above] = [svg("svg", {}, frame), svg("svg"), svg("svg")];
  const pawns = h("div", { class: "dice-pawns" });
  const layers = h("div", marks, ground, board, pawns, above);
  const tray = h("div", { class: "dice-tray" }, ...controls);
  const table = h("div", { class: "dice-table" }, layers, tray);

  /** @param {{width: number, height: number}} inside */
  function resize(inside) {
    const [across, down] = [inside.width + 2 * FRAME, inside.height + 2 * FRAME];
    const viewBox = `${-FRAME} ${-FRAME} ${across} ${down}`;
    for (const layer of [ground, board, above]) setAttribute(layer, "viewBox", viewBox);
    setAttribute(frame, "width", across);
    setAttribute(frame, "height", down);
    table.style.setProperty("--unit", `${100 / across}%`);
    table.style.setProperty("--ratio", String(across / down));
  }

  resize({ width, height });
  stage.append(table);
  return { table, tray, layers, ground, board, pawns, above, resize };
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
