import { COLOURS } from "../../kit/marks.js";

export { mount } from "./board.js";
export { advise, describe, isNearWin, prompt, rules, standing, tell } from "./words.js";

/**
 * Two players sit opposite each other.
 * @type {NonNullable<import("../contract.js").GameModule["colourOf"]>}
 */
export function colourOf(seat, seats) {
  return COLOURS[seats === 2 ? seat * 2 : seat];
}

export function loadEnding() {
  return import("./ending/index.js");
}

export function loadLesson() {
  return import("./lesson/index.js");
}
