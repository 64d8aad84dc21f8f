/** Stops a room's notifications to this browser, even for someone who signs out with no network. */

import { urlOf } from "../kit/assets.js";
import { recall, remember } from "../kit/storage.js";
import { findSubscriber, forgetSubscriber } from "../push/subscribers.js";

/** @typedef {{ code: string, token: string, id: string }} Subscription */

const UNSENT = "unsubscribing";

/**
 * @param {Subscription} subscription
 * @returns {Promise<Response | null>} null if the server could not be reached
 */
export async function deleteSubscription({ code, token, id }) {
  // The service worker may have renewed it. Over plain http there is no cache to ask.
  const kept = await findSubscriber(urlOf(""), code, token).catch(() => undefined);
  const address = urlOf(`api/rooms/${code}/subscriptions/${kept?.id ?? id}`);
  const options = { method: "DELETE", headers: { Authorization: `Bearer ${token}` } };
  const response = await fetch(address, options).catch(() => null);
  if (kept && isSettled(response)) await forgetSubscriber(urlOf(""), code, token);
  return response;
}

/**
 * Any other refusal means that the room or the member is gone, and the subscription too.
 * @param {Response | null} response
 */
function isSettled(response) {
  return response !== null && response.status !== 429 && response.status < 500;
}

/** @param {Subscription} subscription */
export function unsubscribeWhenPossible(subscription) {
  remember(UNSENT, [...unsent(), subscription]);
  finishUnsubscribing();
}

export async function finishUnsubscribing() {
  for (const subscription of unsent()) {
    if (!isSettled(await deleteSubscription(subscription))) return;
    const others = unsent().filter(({ token }) => token !== subscription.token);
    remember(UNSENT, others.length > 0 ? others : null);
  }
}

/** @returns {Subscription[]} */
function unsent() {
  return recall(UNSENT, []);
}
