/**
 * Starts the page, and starts it again if an outage kept part of it from loading. It imports
 * nothing up front, so that it runs whatever else is missing.
 */

const LONGEST_WAIT_MS = 30_000;
// Outside this version's folder, which an upgrade takes away.
const PROBE = new URL("../main.js", import.meta.url);
let recovering = false;

/**
 * A browser never asks twice for a module that failed, so only a reload mends the page.
 * @param {number} [retryAfterMs] how long the server asked to be left alone
 */
async function reloadOnceReachable(retryAfterMs = 0) {
  if (recovering) return;
  recovering = true;
  // Counted across reloads, so that a file which is gone for good does not spin the page.
  const recent = Date.now() - history.state?.failedAt < 2 * LONGEST_WAIT_MS;
  const failures = recent ? history.state.failures : 0;
  history.replaceState({ ...history.state, failures: failures + 1, failedAt: Date.now() }, "");
  let wait = Math.max(Math.min(500 * 2 ** failures, LONGEST_WAIT_MS), retryAfterMs);
  for (;;) {
    // Spread out, so that pages which failed together do not return together.
    await new Promise((resolve) => setTimeout(resolve, wait * (1 + Math.random() / 2)));
    const asking = { method: "HEAD", signal: AbortSignal.timeout(5000) };
    const answer = await fetch(PROBE, asking).catch(() => null);
    if (answer?.ok) return location.reload();
    // An answer that is a refusal means an overloaded server, which needs more room than a dead one.
    const asked = Number(answer?.headers.get("Retry-After")) * 1000 || 0;
    wait = answer ? Math.max(Math.min(2 * wait, LONGEST_WAIT_MS), asked) : 2000;
  }
}

function stylesArrived() {
  /** @type {HTMLLinkElement | null} */
  const link = document.querySelector("link[rel=stylesheet]");
  try {
    return Boolean(link?.sheet?.cssRules.length);
  } catch {
    return false;
  }
}

/** Safari runs a module without waiting for the stylesheet, which may only be late. */
async function waitForStyles() {
  if (stylesArrived()) return;
  await new Promise((resolve) => addEventListener("load", resolve));
  if (!stylesArrived()) reloadOnceReachable();
}

function isNewEnough() {
  const styles = CSS.supports("(height: 1dvh) and (width: 1cqw) and selector(:has(a))");
  return styles && Boolean(globalThis.AbortSignal?.timeout) && "findLast" in [];
}

/**
 * No script waits for a picture, so nothing else would notice that an upgrade took it away.
 * @param {Event} event
 */
async function reloadIfUpgraded({ target }) {
  if (!(target instanceof HTMLImageElement || target instanceof SVGElement)) return;
  const asking = fetch(import.meta.url, { method: "HEAD", cache: "no-store" });
  if ((await asking.catch(() => null))?.status === 404) reloadOnceReachable();
}

function start() {
  addEventListener("error", reloadIfUpgraded, { capture: true });
  Promise.all([import("./screens/routes.js"), waitForStyles()]).then(
    ([routes]) => routes.start(),
    () => reloadOnceReachable(),
  );
}

addEventListener("loadfailed", (event) => {
  reloadOnceReachable(/** @type {CustomEvent} */ (event).detail ?? 0);
});
if (isNewEnough()) start();
else {
  document.querySelector(".on-its-way")?.remove();
  document.querySelector(".too-old")?.removeAttribute("hidden");
}
