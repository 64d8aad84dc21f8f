/** A device's hash chain, of which each move reveals one link. See docs/fair-play.md. */

// Not the browser's own, which a page on plain http does not have.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

const LINKS = 2048;

/** @type {Map<string, string[]>} by seed */
const made = new Map();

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
  let chain = made.get(seed);
  if (!chain) {
    chain = [linkBefore(seed)];
    for (let at = 0; at < LINKS; at++) chain.push(linkBefore(chain[at]));
    made.set(seed, chain.reverse());
  }
  return chain;
}
