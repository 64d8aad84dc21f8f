/** A round's random stream, worked out again from its revealed secret. See docs/fair-play.md. */

import { hmac, sha256 } from "./sha256.js";

const RANGE = 2n ** 64n;

/** @param {string} secret in hex */
export function commitmentTo(secret) {
  const digest = sha256(bytesOf(secret));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} secret in hex
 * @param {string[]} entropy in seat order
 * @returns {import("../games/contract.js").Stream}
 */
export function streamOf(secret, entropy) {
  const key = bytesOf(secret);
  let position = 0;

  /** @param {number} bound */
  function below(bound) {
    // Values in the last, partial run of `bound` would favour small results.
    const unbiased = RANGE - (RANGE % BigInt(bound));
    while (true) {
      const block = hmac(key, new TextEncoder().encode([...entropy, position++].join(":")));
      const value = new DataView(block.buffer).getBigUint64(0);
      if (value < unbiased) return Number(value % BigInt(bound));
    }
  }

  return {
    below,
    shuffled(items) {
      const result = [...items];
      for (let index = result.length - 1; index > 0; index--) {
        const other = below(index + 1);
        [result[index], result[other]] = [result[other], result[index]];
      }
      return result;
    },
  };
}

/** @param {string} hex */
function bytesOf(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}
