/** Four in a Row, as the shell sees it. */

/** @typedef {import("./types.js").Types} Types */
/** @typedef {import("../contract.js").Scene<Types>} Scene */
/** @typedef {Required<import("../contract.js").GameModule<Types>>} Module */

export { mount } from "./board.js";
export { advise, describe, prompt, rules, standing, tell } from "./words.js";

export const hasChance = false;

/** @type {Module["colourOf"]} */
export const colourOf = (seat) => (seat === 0 ? "red" : "yellow");

/** @type {Module["loadEnding"]} */
export const loadEnding = () => import("./ending/index.js");

export const loadLesson = () => import("./lesson/index.js");
