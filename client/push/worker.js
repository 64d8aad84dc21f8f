/** The service worker's part in notifications. The server has written their words. */

import { forgetSubscriber, rememberSubscriber, subscribers } from "./subscribers.js";
import { closeNotifications, roomOf } from "./tray.js";

/** @type {any} the page's types have no service worker scope */
const worker = self;
/** @type {ServiceWorkerRegistration} */
const registration = worker.registration;

worker.addEventListener("push", (/** @type {any} */ event) => {
  event.waitUntil(show(event.data.json()));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openRoom(roomOf(event.notification)));
});

worker.addEventListener("pushsubscriptionchange", (/** @type {any} */ event) => {
  event.waitUntil(renew(event.newSubscription));
});

/** @param {Record<"title" | "body" | "lang" | "code", string> & { dir: NotificationDirection }} message */
async function show({ title, body, lang, dir, code }) {
  // The tag would replace the room's last one, but Safari ignores it. Nothing may stop the showing,
  // since a browser ends a subscription whose messages show nothing.
  await closeNotifications(registration, code).catch(console.warn);
  const icon = new URL("static/icons/icon-192.png", registration.scope).href;
  const options = { body, lang, dir, icon, tag: code, data: { code }, renotify: true };
  await registration.showNotification(title, options);
}

/** @param {string} code */
async function openRoom(code) {
  const address = new URL(`r/${code}`, registration.scope).href;
  /** @type {{ url: string, focus(): Promise<unknown> }[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => url.split(/[?#]/)[0] === address);
  await (open ? open.focus() : worker.clients.openWindow(address));
}

/**
 * Gives every room the browser's new address, in place of its old one.
 * @param {PushSubscription | null | undefined} renewed Firefox leaves subscribing again to us
 */
async function renew(renewed) {
  const { scope, pushManager } = registration;
  const members = await subscribers(scope);
  if (members.length === 0) return;
  const applicationServerKey = members[0].key;
  const subscription =
    renewed ?? (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  await Promise.allSettled(members.map((member) => tellRoom(member, subscription)));
}

/**
 * @param {import("./subscribers.js").Subscriber} member
 * @param {PushSubscription} subscription
 */
async function tellRoom(member, subscription) {
  const { code, token, language } = member;
  const address = `${registration.scope}api/rooms/${code}/subscriptions`;
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const body = JSON.stringify({ ...subscription.toJSON(), language });
  const response = await fetch(address, { method: "POST", headers, body });
  // The room or the member is gone.
  if ([404, 409].includes(response.status)) await forgetSubscriber(registration.scope, code, token);
  if (!response.ok) return;
  const { id } = await response.json();
  await rememberSubscriber(registration.scope, { ...member, id });
  if (id !== member.id) await fetch(`${address}/${member.id}`, { method: "DELETE", headers });
}
