/**
 * The members whose rooms notify this browser. They are kept in a cache, since the service worker
 * needs them when the browser renews its subscription, and cannot read localStorage.
 */

/** @typedef {{ code: string, token: string, id: string, language: string, key: string }} Subscriber */

/** @param {string} site */
const open = (site) => caches.open(`${site}subscribers/`);

/** @type {(site: string, code: string, token: string) => string} never fetched */
const entryFor = (site, code, token) => `${site}subscribers/${code}/${token}`;

/**
 * @param {string} site the address of the home page
 * @param {Subscriber} subscriber
 */
export async function rememberSubscriber(site, subscriber) {
  const entry = entryFor(site, subscriber.code, subscriber.token);
  await (await open(site)).put(entry, new Response(JSON.stringify(subscriber)));
}

/** @type {(site: string, code: string, token: string) => Promise<Subscriber | undefined>} */
export async function findSubscriber(site, code, token) {
  return (await (await open(site)).match(entryFor(site, code, token)))?.json();
}

/** @type {(site: string, code: string, token: string) => Promise<void>} */
export async function forgetSubscriber(site, code, token) {
  await (await open(site)).delete(entryFor(site, code, token));
}

/**
 * @param {string} site
 * @returns {Promise<Subscriber[]>}
 */
export async function subscribers(site) {
  const entries = await (await open(site)).matchAll();
  return Promise.all(entries.map((entry) => entry.json()));
}
