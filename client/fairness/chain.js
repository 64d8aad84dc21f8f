/** A device's hash chain, of which each move reveals one link. See docs/fair-play.md. */

// Not the browser's own, which a page on plain http does not have.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { randomHex } from "../net/joining.js";

const LINKS = 2048;
// A whole chain would hold a slow phone up for a quarter of a second.
const HASHES_AT_ONCE = 32;
const REST_MS = 16;

/** @type {Map<string, string[]>} by seed: the values so far, the one nearest the head first */
const made = new Map();
let spare = randomHex(16);
prepare(spare);

/** @param {string} text */
export function hashOf(text) {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** @param {string} link */
export function linkBefore(link) {
  return hashOf(link).slice(0, 32);
}

/**
 * The head, and then each link in the order in which it is given. The seed is none of them.
 * @param {string} seed
 */
export function chainOf(seed) {
  return grow(seed, LINKS + 1);
}

/** One that nobody has been shown, and whose chain is most likely ready. */
export function newSeed() {
  const seed = spare;
  spare = randomHex(16);
  prepare(spare);
  return seed;
}

/**
 * Works a chain out a little at a time, before it is needed.
 * @param {string} seed
 */
export function prepare(seed) {
  if (made.has(seed)) return;
  made.set(seed, []);
  const ticker = setInterval(() => {
    if (grow(seed, HASHES_AT_ONCE).length > LINKS) clearInterval(ticker);
  }, REST_MS);
}

/**
 * @param {string} seed
 * @param {number} most how many values to add
 */
function grow(seed, most) {
  const chain = made.get(seed) ?? [];
  made.set(seed, chain);
  for (let added = 0; added < most && chain.length <= LINKS; added++) {
    chain.unshift(linkBefore(chain[0] ?? seed));
  }
  return chain;
}
