/** Dominoes, as the shell sees it. */

/** @typedef {import("./types.js").Types} Types */
/** @typedef {import("../contract.js").Scene<Types>} Scene */
/** @typedef {Required<import("../contract.js").GameModule<Types>>} Module */
/** @typedef {import("./types.js").Play["tile"]} Tile */
/** @typedef {import("./types.js").Play["end"]} End */

export { mount } from "./board.js";
export { advise, describe, prompt, rules, summary, tell } from "./words.js";

export const showsPlayers = true;

/** @type {Module["standing"]} */
export const standing = (scene, seat) => String(scene.view.counts[seat]);

/** @type {Module["loadEnding"]} */
export const loadEnding = () => import("./ending/index.js");

/** @type {Module["loadLesson"]} */
export const loadLesson = () => import("./lesson/index.js");
