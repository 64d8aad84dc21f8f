/** Keeps a room's notifications to this browser in order, on each visit. */

import { savedRoom } from "../state/saved-rooms.js";
import { memberTokens } from "../state/selectors.js";
import { clearNotifications, findSubscription, obstacle, subscribe } from "./subscription.js";

/**
 * @param {import("../screens/room/notices.jsx").Now} now
 * @param {boolean} renew since a browser may change its address, and the reader their language
 */
export async function tend({ state, actions }, renew) {
  if (obstacle()) return;
  const { code, local } = state;
  const tokens = memberTokens(state);
  const isStillMember = () => savedRoom(code).tokens.includes(tokens[0]);
  if (!local.subscription) {
    const found = await findSubscription(code, tokens[0]);
    if (!found || !isStillMember()) return;
    actions.note({ subscription: found, notifyAsked: true });
  }
  if (!document.hidden) await clearNotifications(code);
  if (!renew) return;
  const subscription = await subscribe(code, tokens);
  if (isStillMember()) actions.note({ subscription });
}
