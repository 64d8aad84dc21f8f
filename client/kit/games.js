/** The games that the server offers, and their renderers. */

import { request } from "../net/api.js";
import { t } from "./i18n.js";
import { withAssets } from "./loading.js";
import { loadRenderer } from "./renderer.js";

/** @returns {Promise<import("../protocol.js").GameInfo[]>} */
export async function listGames() {
  const inPage = document.querySelector("script#games")?.textContent;
  return inPage ? JSON.parse(inPage) : request("games");
}

/**
 * A game's module, once its style and texts are in too.
 * @param {string} id
 * @returns {Promise<import("../games/contract.js").GameModule>}
 */
export function loadGame(id) {
  return withAssets(`games/${id}`, loadRenderer(id));
}

/** @param {string} id */
export function titleOf(id) {
  return t(`${id}.title`);
}
