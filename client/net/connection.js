/** One websocket to a room. It notices when it has died, and reconnects until told not to. */

import { urlOf } from "../kit/assets.js";
import { Refusal, request } from "./api.js";
import { backoffMs } from "./backoff.js";
import { Patches } from "./patches.js";

/** @import { ClientMessage, ErrorMessage, Hello, ServerMessage } from "../protocol.js" */
/** @import { Reason } from "../state/room-state.js" */

// Any message shows that the socket is alive, so it is pinged only when none has come for a while.
const QUIET_MS = 3500;
const SILENCE_MS = 9000;
const PATIENCE_ON_WAKING_MS = 3000;
// A server that is just starting can fail one handshake and answer the request after it.
const HANDSHAKES_TO_BLAME_A_PROXY = 3;

/**
 * @typedef {object} Listener
 * @property {(message: ServerMessage) => void} heard
 * @property {(trouble: Reason | null) => void} dropped it will try again
 * @property {(error: ErrorMessage) => void} refused it will not
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #url;
  #hello;
  #listener;
  /** How far the current socket has come. */
  #stage = /** @type {"opening" | "greeting" | "admitted"} */ ("opening");
  /** @type {Reason | null} why it cannot connect, if that is known */
  #trouble = null;
  #failures = 0;
  #refusals = 0;
  /** Handshakes in a row that failed although plain HTTP worked. */
  #blockedHandshakes = 0;
  /** The server has asked not to be tried before this time. */
  #notBefore = 0;
  #retry = 0;
  #deadline = 0;
  #quiet = 0;
  /** @type {((answered: boolean) => void)[]} one for each ping on its way */
  #pongs = [];
  #lifetime = new AbortController();

  /**
   * @param {string} code
   * @param {Hello} hello
   * @param {Listener} listener
   */
  constructor(code, hello, listener) {
    this.#url = urlOf(`ws/${code}`).replace(/^http/, "ws");
    this.#hello = { ...hello, patches: true };
    this.#listener = listener;
    const { signal } = this.#lifetime;
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.#wake(), { signal });
    addEventListener("pagehide", () => this.#drop(), { signal });
    document.addEventListener("visibilitychange", () => this.#tellIfLooking(), {
      signal,
    });
    this.#open();
  }

  /**
   * @param {ClientMessage} message
   * @returns {boolean} whether there was a socket to send it on
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /**
   * The server answers in order, so a pong means that all sent before has been dealt with.
   * @returns {Promise<boolean>} false if the socket was lost first
   */
  roundTrip() {
    return new Promise((resolve) => {
      if (this.send({ type: "ping" })) this.#pongs.push(resolve);
      else resolve(false);
    });
  }

  close() {
    this.#lifetime.abort();
    this.#abandon();
  }

  #open() {
    this.#abandon();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#stage = "opening";
    this.#deadline = setTimeout(() => this.#drop(), SILENCE_MS);
    socket.onopen = () => {
      this.#stage = "greeting";
      this.#blockedHandshakes = 0;
      this.#trouble = null;
      this.send(document.hidden ? { ...this.#hello, looking: false } : this.#hello);
    };
    const patches = new Patches();
    socket.onmessage = ({ data }) => this.#hear(patches.whole(JSON.parse(data)));
    socket.onclose = () => this.#drop();
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    this.#stopWaiting();
    this.#quiet = setTimeout(() => this.#ping(SILENCE_MS - QUIET_MS), QUIET_MS);
    if (message.type === "pong") this.#pongs.shift()?.(true);
    if (message.type === "room") {
      this.#stage = "admitted";
      this.#failures = this.#refusals = 0;
    }
    if (message.type === "error") this.#hearError(message);
    else this.#listener.heard(message);
  }

  /**
   * An error is trusted over the close code that follows it, which a proxy may lose.
   * @param {ErrorMessage} error
   */
  #hearError(error) {
    const isGone = error.code === "room_not_found" || error.reason === "game_missing";
    if (error.code === "bad_token" || isGone) {
      this.close();
      this.#listener.refused(error);
    } else if (error.code === "rate_limited" && this.#stage !== "admitted") {
      this.#backOff(error, 0);
    } else if (error.code === "unavailable" || this.#stage !== "admitted") {
      // Whether the last command took effect is unknown, so it stays pending and is sent again.
      this.#trouble = error;
      this.#drop();
    } else {
      this.#listener.heard(error);
    }
  }

  /**
   * Only an unanswered ping counts as silence: a hidden tab may not have asked for a minute.
   * @param {number} patience
   */
  #ping(patience) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.roundTrip();
    this.#deadline = setTimeout(() => this.#drop(), patience);
  }

  #stopWaiting() {
    clearTimeout(this.#quiet);
    clearTimeout(this.#deadline);
  }

  /** The server notifies only those who are not looking. */
  #tellIfLooking() {
    this.send({ type: "looking", looking: !document.hidden });
    if (!document.hidden) this.#wake();
  }

  /** After a sleep or a change of network, a socket that looks open may be long dead. */
  #wake() {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#stopWaiting();
      this.#ping(PATIENCE_ON_WAKING_MS);
    } else if (performance.now() >= this.#notBefore) {
      if (this.#socket) this.#listener.dropped(this.#trouble);
      this.#open();
    }
  }

  #drop() {
    const handshakeFailed = this.#socket && this.#stage === "opening";
    this.#retryIn(backoffMs("outage", this.#failures++));
    if (handshakeFailed) this.#diagnose();
  }

  /**
   * @param {Reason} trouble
   * @param {number} atLeast
   */
  #backOff(trouble, atLeast) {
    const wait = backoffMs("refusal", this.#refusals++, atLeast);
    this.#trouble = trouble;
    this.#notBefore = performance.now() + wait;
    this.#retryIn(wait);
  }

  /** @param {number} wait */
  #retryIn(wait) {
    this.#abandon();
    this.#retry = setTimeout(
      () => this.#open(),
      Math.max(wait, this.#notBefore - performance.now()),
    );
    this.#listener.dropped(this.#trouble);
  }

  /** A browser does not say why a handshake failed, so plain HTTP is asked in its place. */
  async #diagnose() {
    /** @type {Refusal | null} */
    const refusal = await request("games").then(
      () => null,
      (error) => error,
    );
    const connectedMeanwhile = this.#socket && this.#stage !== "opening";
    if (connectedMeanwhile || this.#lifetime.signal.aborted) return;
    this.#blockedHandshakes = refusal ? 0 : this.#blockedHandshakes + 1;
    if (refusal?.retryAfterMs) this.#backOff(refusal, refusal.retryAfterMs);
    else if (refusal) this.#trouble = null;
    else if (this.#blockedHandshakes >= HANDSHAKES_TO_BLAME_A_PROXY) {
      this.#backOff(new Refusal({ reason: "no_websockets" }), 0);
    }
  }

  /** Closing a dead socket can take minutes, so nothing waits to hear from it. */
  #abandon() {
    clearTimeout(this.#retry);
    this.#stopWaiting();
    for (const resolve of this.#pongs.splice(0)) resolve(false);
    const socket = this.#socket;
    this.#socket = undefined;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}
