/** A round's random stream, worked out again from its revealed secret. See docs/fair-play.md. */

// Not the browser's own, which a page on plain http does not have.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const RANGE = 2n ** 64n;

/** @param {string} secret in hex */
export function commitmentTo(secret) {
  return bytesToHex(sha256(hexToBytes(secret)));
}

/**
 * @param {string} secret in hex
 * @param {string[]} entropy in seat order
 * @returns {import("../games/contract.js").Stream}
 */
export function streamOf(secret, entropy) {
  const key = hexToBytes(secret);
  let position = 0;

  /** @param {number} bound */
  function below(bound) {
    // Values in the last, partial run of `bound` would favour small results.
    const unbiased = RANGE - (RANGE % BigInt(bound));
    while (true) {
      const block = hmac(sha256, key, utf8ToBytes([...entropy, position++].join(":")));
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
