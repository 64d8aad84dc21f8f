/**
 * Joins a room's store to the server: a connection for each token. What they hear is dispatched,
 * and a command is sent, and sent again on each new connection, until it is answered.
 */

import { sawRoom, sawState } from "../fairness/witness.js";
import { forgetToken, keepTokens, savedRoom, saveRoom } from "../state/saved-rooms.js";
import { Refusal } from "./api.js";
import { Connection } from "./connection.js";
import { randomHex } from "./joining.js";

/** @import { ErrorMessage, RoomMessage, ServerMessage } from "../protocol.js" */
/** @import { Command, Reason } from "../state/room-state.js" */

// These mean "this round" or "whoever sits there", so they must not arrive in a later round.
const FOR_ONE_ROUND = ["stand_in", "sit_out", "pause", "unpause"];
// These cannot be undone, so they go at once over a live connection, or not at all.
const FINAL = [
  ...["resign", "end_round", "end_match", "leave", "remove", "set_role"],
  ...["delete_chat", "delete_room", "answer_claim", "answer_knock", "answer_display"],
  ...["clear_door", "free_seat", "end_tournament", "offer", "answer_offer"],
  ...["split", "merge_tables", "start_tournament"],
];
// Why a token ends whose holder, if they come in with it again, is the same person.
const LEFT = ["seat_lost", "left", "removed"];

export class Session {
  /** @type {Map<string, Connection>} by token */
  #connections = new Map();
  /** @type {Set<string>} the tokens whose connection is inside the room and takes commands */
  #admitted = new Set();
  /** @type {Map<string, (error: Reason | null) => void>} by ref */
  #waiting = new Map();
  /** @type {Set<string>} the tokens that have asked to leave, whose end is no news */
  #leaving = new Set();
  #store;
  #code;

  /** @param {import("../state/store.js").Store} store */
  constructor(store) {
    this.#store = store;
    this.#code = store.state.code;
    const name = savedRoom(this.#code).watching || null;
    for (const { token } of store.state.identities) {
      const connection = new Connection(
        this.#code,
        { type: "hello", token: token || null, name },
        {
          heard: (message) => this.#hear(token, message),
          dropped: (trouble) => {
            this.#admitted.delete(token);
            store.dispatch({ type: "dropped", token, trouble });
            for (const { command } of this.#pendingOf(token)) {
              if (FINAL.includes(command.type)) this.#withdraw(command.ref, "unconfirmed");
            }
          },
          refused: (error) => this.#lose(token, error),
        },
      );
      this.#connections.set(token, connection);
    }
  }

  /**
   * @param {string} token whose command it is
   * @param {Command} given
   * @param {boolean} quiet the caller handles a refusal
   * @param {AbortSignal} [cancelled] makes any command final, and takes it back if it has not gone
   * @returns {Promise<Reason | null>} once it is answered: the refusal, if any
   */
  send(token, given, quiet, cancelled) {
    const command = { ...given, ref: randomHex(8) };
    const round = this.#identity(token)?.room?.round ?? 0;
    if (command.type === "leave") this.#leaving.add(token);
    return new Promise((resolve) => {
      this.#waiting.set(command.ref, resolve);
      const isHeard = this.#admitted.has(token) || this.#identity(token)?.room?.outside;
      const connection = isHeard ? this.#connections.get(token) : undefined;
      const isFinal = Boolean(cancelled) || FINAL.includes(command.type);
      if (!isFinal) connection?.send(command);
      this.#store.dispatch({ type: "commanded", pending: { token, command, round, quiet } });
      if (isFinal) this.#sendNowOrNever(connection, command, cancelled);
      if (command.type === "chat") this.#saveUnsentChat();
    });
  }

  /**
   * A socket that only looks open would deliver it whenever the network came back.
   * @param {Connection | undefined} connection
   * @param {Command & { ref: string }} command
   * @param {AbortSignal} [cancelled]
   */
  async #sendNowOrNever(connection, command, cancelled) {
    const isLive = await connection?.roundTrip();
    if (isLive && !cancelled?.aborted) connection?.send(command);
    else this.#withdraw(command.ref, "not_sent");
  }

  close() {
    for (const connection of this.#connections.values()) connection.close();
  }

  /** @param {string} token */
  #identity(token) {
    return this.#store.state.identities.find((identity) => identity.token === token);
  }

  /** @param {string} token */
  #pendingOf(token) {
    return this.#store.state.pending.filter((pending) => pending.token === token);
  }

  /**
   * @param {string} token
   * @param {ServerMessage} message
   */
  #hear(token, message) {
    const room = this.#identity(token)?.room;
    if (message.type === "room" && !message.outside) this.#hearRoom(token, message);
    if (message.type === "state" && room) sawState(room, message);
    this.#store.dispatch({ type: "heard", token, message });
    if (message.type === "ok") this.#settle(message.ref, null);
    if (message.type === "error" && message.ref) this.#settle(message.ref, message);
  }

  /**
   * @param {string} token
   * @param {RoomMessage} room
   */
  #hearRoom(token, room) {
    const arriving = !this.#admitted.has(token);
    sawRoom(room, arriving);
    if (room.me) this.#rememberMembership(token, room);
    if (!arriving) return;
    this.#admitted.add(token);
    const connection = this.#connections.get(token);
    // The chat that comes before this ping's answer is history.
    connection?.roundTrip().then((answered) => {
      if (answered) this.#store.dispatch({ type: "caughtUp", token });
    });
    for (const { command, round } of this.#pendingOf(token)) {
      if (round === room.round || !FOR_ONE_ROUND.includes(command.type)) connection?.send(command);
      else this.#withdraw(command.ref, "stale_commitment");
    }
  }

  /**
   * @param {string} token
   * @param {RoomMessage} room
   */
  #rememberMembership(token, room) {
    const { joining, claiming, tokens } = savedRoom(this.#code);
    if (token === joining) keepTokens(this.#code, [token]);
    // Another tab has signed out, and this one must not put the room back in the list.
    else if (!tokens.includes(token)) return;
    saveRoom(this.#code, {
      title: room.title,
      game: room.game,
      names: room.members.map(({ name }) => name),
      claiming: token === claiming ? undefined : claiming,
      watching: undefined,
      missingSince: undefined,
    });
  }

  /**
   * @param {string} ref
   * @param {string} reason
   */
  #withdraw(ref, reason) {
    const error = new Refusal({ reason });
    this.#store.dispatch({ type: "withdrawn", ref, error });
    this.#settle(ref, error);
  }

  /**
   * @param {string} ref
   * @param {Reason | null} error
   */
  #settle(ref, error) {
    this.#waiting.get(ref)?.(error);
    this.#waiting.delete(ref);
    const { unsent = [] } = savedRoom(this.#code);
    if (unsent.some(({ command }) => command.ref === ref)) this.#saveUnsentChat();
  }

  /** What was typed during a cut survives a reload too. */
  #saveUnsentChat() {
    const unsent = this.#store.state.pending.filter(({ command }) => command.type === "chat");
    saveRoom(this.#code, { unsent });
  }

  /**
   * @param {string} token
   * @param {ErrorMessage} error
   */
  #lose(token, error) {
    const neverJoined = token === savedRoom(this.#code).joining && error.reason === "bad_token";
    const pending = this.#pendingOf(token);
    const room = this.#identity(token)?.room;
    const expected = error.code === "bad_token" && (neverJoined || this.#leaving.has(token));
    // A room that is merely not found keeps its tokens: its store may yet be restored.
    if (error.reason === "room_deleted") saveRoom(this.#code, null);
    else if (error.code === "bad_token") forgetToken(this.#code, token);
    if (LEFT.includes(error.reason)) {
      saveRoom(this.#code, { former: { token, wasLast: room?.members.length === 1 } });
    }
    for (const { command } of pending) this.#settle(command.ref, expected ? null : error);
    this.#store.dispatch({ type: "refused", token, why: expected ? null : error });
  }
}
