/** Yacht, as the shell sees it. */

/** @typedef {import("./types.js").Types} Types */
/** @typedef {import("../contract.js").Scene<Types>} Scene */
/** @typedef {Required<import("../contract.js").GameModule<Types>>} Module */

export { mount } from "./board.js";
export { advise, describe, prompt, rules, standing, summary, tell } from "./words.js";

export const showsPlayers = true;

/** @type {Module["loadEnding"]} */
export const loadEnding = () => import("./ending/index.js");

export const loadLesson = () => import("./lesson/index.js");
