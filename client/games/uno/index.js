/** UNO, as the shell sees it. */

/** @typedef {import("./types.js").Types} Types */
/** @typedef {import("../contract.js").Scene<Types>} Scene */
/** @typedef {Required<import("../contract.js").GameModule<Types>>} Module */

export { mount } from "./board.js";
export { advise, describe, prompt, rules, summary, tell } from "./words.js";

export const showsPlayers = true;

/** @type {Module["standing"]} */
export const standing = (scene, seat) => String(scene.view.counts[seat]);

/** @type {Module["audit"]} */
export const audit = async (...evidence) => (await import("./audit.js")).audit(...evidence);

/** @type {Module["loadEnding"]} */
export const loadEnding = () => import("./ending/index.js");

export const loadLesson = () => import("./lesson/index.js");
