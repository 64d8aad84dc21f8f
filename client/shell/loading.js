/** Loading parts of the page over a network that may be down. */

import { hasText, t } from "../kit/i18n.js";
import { toast } from "./toast.js";

/**
 * If the part does not arrive this never settles: `main.js` reloads the page once it can.
 * @template T
 * @param {Promise<T>} part
 * @returns {Promise<T>}
 */
export function need(part) {
  return part.catch(() => {
    if (hasText("loadFailed")) toast(t("loadFailed"));
    dispatchEvent(new Event("loadfailed"));
    return new Promise(() => {});
  });
}
