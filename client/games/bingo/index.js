/** Bingo, as the shell sees it. */

/** @typedef {import("./types.js").Types} Types */
/** @typedef {import("../contract.js").Scene<Types>} Scene */
/** @typedef {Required<import("../contract.js").GameModule<Types>>} Module */

export { mount } from "./board.js";
export { describe, prompt, rules, standing, tell } from "./words.js";

/** @type {Module["loadEnding"]} */
export const loadEnding = () => import("./ending/index.js");

export const loadLesson = () => import("./lesson/index.js");
