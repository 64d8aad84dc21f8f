/** What the history calls games and people that may be gone. */

import { titleOf } from "../../kit/games.js";
import { hasText, t } from "../../kit/i18n.js";

/**
 * A game that has since been taken off the server has no texts.
 * @param {string} id
 */
export function isInstalled(id) {
  return hasText(`${id}.title`);
}

/** @param {string} id */
export function gameName(id) {
  return isInstalled(id) ? titleOf(id) : id;
}

/** @param {import("../../protocol.js").Person | undefined} person */
export function nameOf(person) {
  return person?.name || t("history.erased");
}
