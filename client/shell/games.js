/** The games that the server offers, and their renderers. */

import { loadStyle, urlOf } from "../kit/assets.js";
import { h } from "../kit/dom.js";
import { loadTexts, t } from "../kit/i18n.js";
import { request } from "./api.js";

/** @returns {Promise<import("../protocol.js").GameInfo[]>} */
export function listGames() {
  return request("games");
}

/** The games, with the texts that a picker needs. */
export async function listGamesWithTexts() {
  const games = await listGames();
  await Promise.all(games.map(({ id }) => loadTexts(`games/${id}`)));
  return games;
}

/**
 * A game's module, once its style and texts are in too.
 * @param {string} id
 * @returns {Promise<import("../games/contract.js").GameModule>}
 */
export async function loadGame(id) {
  const [game] = await Promise.all([
    import(`../games/${id}/index.js`),
    loadStyle(`games/${id}/style.css`),
    loadTexts(`games/${id}`),
  ]);
  return game;
}

/** @param {string} id */
export function titleOf(id) {
  return t(`${id}.title`);
}

/** @param {string} id */
export function cover(id) {
  const src = urlOf(`static/games/${id}/cover.svg`);
  return h("img", { class: "cover", src, alt: "", width: 160, height: 120 });
}
