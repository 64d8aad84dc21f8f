/**
 * Shows the offline page when an address cannot be reached. device/offline.js stores that page.
 * Nothing else is served from here, so a worker left from before an upgrade holds nothing back.
 */

import "./push/worker.js";

// The types are those of a page, and have no service worker.
const worker = /** @type {any} */ (self);
const OFFLINE = `${worker.registration.scope}offline/`;
// What a proxy or a tunnel answers when the server behind it is gone.
const UNREACHABLE = [502, 504, 530];

/** @param {{ request: Request, preloadResponse?: Promise<Response | undefined> }} event */
async function pageOrOffline(event) {
  let response = Response.error();
  try {
    response = (await event.preloadResponse) ?? (await fetch(event.request));
    if (!UNREACHABLE.includes(response.status)) return response;
  } catch {
    // There is no network.
  }
  return (await caches.match(`${OFFLINE}page`)) ?? response;
}

worker.oninstall = () => worker.skipWaiting();

worker.onactivate = (/** @type {any} */ event) => {
  // With this, a page's request does not wait for the worker to start.
  const preloading = worker.registration.navigationPreload?.enable();
  event.waitUntil(Promise.all([preloading, worker.clients.claim()]));
};

worker.onfetch = (/** @type {any} */ event) => {
  const { mode, method, url } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(pageOrOffline(event));
  else if (url.startsWith(OFFLINE)) {
    event.respondWith(caches.match(url).then((stored) => stored ?? Response.error()));
  }
};
