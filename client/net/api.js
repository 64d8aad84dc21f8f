/** The HTTP API, and its refusals in the reader's language. */

import { urlOf } from "../kit/assets.js";
import { hasText, t } from "../kit/i18n.js";
import { retryAfterMs } from "./backoff.js";

/** @typedef {import("../state/room-state.js").Reason} Reason */

const PATIENCE_MS = 10_000;

export class Refusal extends Error {
  /** How long the server asked to be left alone, by its Retry-After header. */
  retryAfterMs = 0;

  /** @param {Partial<Reason> & { reason: string }} error */
  constructor({ reason, message = "", details = {} }) {
    super(message);
    this.reason = reason;
    this.details = details;
  }
}

/**
 * A GET, or a POST of `body`. Every failure is a `Refusal`, a dead network included.
 * @param {string} path below `api/`
 * @param {object} [body]
 * @param {string} [token] a member's, for a room whose door is shut
 * @returns {Promise<any>}
 */
export function request(path, body, token) {
  return exchange(path, body, token, (response) => response.json());
}

/**
 * @param {string} path
 * @param {string} [token]
 * @returns {Promise<Blob>}
 */
export function requestFile(path, token) {
  return exchange(path, undefined, token, (response) => response.blob());
}

/**
 * @param {string} path
 * @param {object | undefined} body
 * @param {string | undefined} token
 * @param {(response: Response) => Promise<any>} read an answer that is no refusal
 */
async function exchange(path, body, token, read) {
  const headers = new Headers(body && { "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  const options = { ...posting, headers, signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(urlOf(`api/${path}`), options).catch(() => null);
  const answer = await (response?.ok ? read(response) : response?.json())?.catch(() => null);
  if (response?.ok && answer) return answer;
  const refusal = new Refusal(answer?.reason ? answer : { reason: "offline" });
  refusal.retryAfterMs = retryAfterMs(response?.headers.get("Retry-After"), Date.now());
  throw refusal;
}

/**
 * @param {Reason} error
 * @param {string} [game] whose own wording comes first
 */
export function explain({ reason, message, details }, game) {
  const key = [`${game}.error.${reason}`, `error.${reason}`].find(hasText);
  return key ? t(key, details) : message;
}
