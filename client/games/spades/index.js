/** Spades, as the shell sees it. */

import { tallyOf } from "./words.js";

/** @typedef {import("./types.js").Types} Types */
/** @typedef {import("../contract.js").Scene<Types>} Scene */
/** @typedef {Required<import("../contract.js").GameModule<Types>>} Module */

export { mount } from "./board.js";
export { advise, describe, prompt, rules, summary, tell } from "./words.js";

export const showsPlayers = true;

/** @type {Module["standing"]} */
export const standing = (scene, seat) => tallyOf(scene.view, seat);

/** @type {Module["loadEnding"]} */
export const loadEnding = () => import("./ending/index.js");

/** @type {Module["loadLesson"]} */
export const loadLesson = () => import("./lesson/index.js");
