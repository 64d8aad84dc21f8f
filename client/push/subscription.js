/** This browser's Web Push subscription. It has one, and gives it to each room that is to use it. */

import { language } from "../kit/i18n.js";
import { Refusal, request } from "../net/api.js";
import { deleteSubscription } from "../net/unsubscribing.js";
import { rememberSubscriber } from "./subscribers.js";
import { closeNotifications } from "./tray.js";

/** @typedef {"insecure" | "install" | "unsupported" | "blocked"} Obstacle */

// `ready` never settles if the service worker could not be installed.
const WORKER_PATIENCE_MS = 10_000;

/** @returns {Obstacle | null} why notifications cannot work here, as far as can be told ahead */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window) {
    return Notification.permission === "denied" ? "blocked" : null;
  }
  // Only iPhones and iPads have this, and it is false outside a home-screen app.
  const { standalone } = /** @type {{ standalone?: boolean }} */ (navigator);
  return standalone === false ? "install" : "unsupported";
}

/**
 * Needs the browser's permission. Doing it again renews the address and the language.
 * @param {string} code
 * @param {string[]} tokens of the members who play on this device
 */
export async function subscribe(code, tokens) {
  const [{ key }, { pushManager, scope }] = await Promise.all([request("push"), registration()]);
  const applicationServerKey = bytesOf(key);
  const earlier = await pushManager.getSubscription();
  const earlierKey = earlier?.options.applicationServerKey;
  // The server has a new key if its store was replaced.
  if (earlierKey && String(new Uint8Array(earlierKey)) !== String(applicationServerKey)) {
    await earlier.unsubscribe();
  }
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const body = { ...subscription.toJSON(), language };
  const answers = tokens.map((token) => request(`rooms/${code}/subscriptions`, body, token));
  /** @type {import("../protocol.js").Subscribed[]} */
  const [{ id }] = await Promise.all(answers);
  // Where nothing can be stored, the next visit to the room renews the subscription.
  await Promise.allSettled(
    tokens.map((token) => rememberSubscriber(scope, { code, token, id, language, key })),
  );
  return id;
}

/**
 * For a browser whose storage was wiped, while its subscription lived on.
 * @param {string} code
 * @param {string} token
 * @returns {Promise<string | undefined>} the id under which the room notifies this browser
 */
export async function findSubscription(code, token) {
  const subscription = await (await registration()).pushManager.getSubscription();
  if (!subscription) return undefined;
  const id = await idOf(subscription.endpoint);
  /** @type {import("../protocol.js").Subscriptions} */
  const { ids } = await request(`rooms/${code}/subscriptions`, undefined, token);
  return ids.includes(id) ? id : undefined;
}

/** @param {string} endpoint */
async function idOf(endpoint) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint));
  return new DataView(digest).getBigUint64(0).toString(16).padStart(16, "0");
}

/**
 * Other rooms go on using the subscription.
 * @param {string} code
 * @param {string[]} tokens
 * @param {string} id
 */
export async function unsubscribe(code, tokens, id) {
  for (const token of tokens) {
    const response = await deleteSubscription({ code, token, id });
    if (!response?.ok) throw new Refusal({ reason: "offline" });
  }
}

/** @param {string} code a room that is being looked at */
export async function clearNotifications(code) {
  await closeNotifications(await registration(), code);
}

/** @returns {Promise<ServiceWorkerRegistration>} */
function registration() {
  return new Promise((resolve, reject) => {
    navigator.serviceWorker.ready.then(resolve);
    setTimeout(() => reject(new Error("No service worker")), WORKER_PATIENCE_MS);
  });
}

/** @param {string} base64url */
function bytesOf(base64url) {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
