/** A round's random stream, worked out again from its revealed secret. See docs/fair-play.md. */

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { hashOf } from "./chain.js";

const RANGE = 2n ** 64n;

/** @param {string} secret in hex */
export function commitmentTo(secret) {
  return bytesToHex(sha256(hexToBytes(secret)));
}

/**
 * What stands for the links so far, at the opening and then at each move. Empty before the first.
 * @param {{ link?: string | null }[]} moves
 */
export function digestsOf(moves) {
  let digest = "";
  const after = moves.map(({ link }) => {
    if (link) digest = hashOf(`${digest}:${link}`);
    return digest;
  });
  return ["", ...after];
}

/**
 * @param {string} secret in hex
 * @param {string[]} entropy in seat order
 * @param {string[]} [digests] by step
 * @returns {import("../games/contract.js").Stream & { position: number, step: number | null }}
 */
export function streamOf(secret, entropy, digests = []) {
  const key = hexToBytes(secret);
  let position = 0;
  /** @type {number | null} null until it is told */
  let step = null;

  /** @param {number} bound */
  function below(bound) {
    // Values in the last, partial run of `bound` would favour small results.
    const unbiased = RANGE - (RANGE % BigInt(bound));
    const digest = digests[step ?? 0];
    const prefix = digest ? [...entropy, digest] : entropy;
    while (true) {
      const block = hmac(sha256, key, utf8ToBytes([...prefix, position++].join(":")));
      const value = new DataView(block.buffer).getBigUint64(0);
      if (value < unbiased) return Number(value % BigInt(bound));
    }
  }

  return {
    get position() {
      return position;
    },
    get step() {
      return step;
    },
    at(next) {
      step = next;
    },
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
