/** The one place where a room's state changes. It is pure, and runs without a browser. */

import { ON_ARRIVAL } from "./room-state.js";
import { atTable, identityToShow, mainIdentity, nextRoundKey, seatingOf } from "./selectors.js";

/** @import { ChatMessage, RoomMessage, ServerMessage, StateMessage } from "../protocol.js" */
/** @import { Identity, Local, Reason, RoomEvent, RoomState } from "./room-state.js" */

const CHAT_LINES_KEPT = 200;

/**
 * @param {RoomState} state
 * @param {RoomEvent} event
 * @returns {RoomState}
 */
export function reduce(state, event) {
  switch (event.type) {
    case "heard":
      return heard(state, event.token, event.message);
    case "caughtUp":
      return caughtUp(state, event.token);
    case "dropped":
      return withIdentity(state, event.token, { online: false, trouble: event.trouble });
    case "refused":
      return refused(state, event.token, event.why);
    case "commanded":
      return { ...state, pending: [...state.pending, event.pending] };
    case "withdrawn":
      return answered(state, event.ref, event.error);
    case "rendererLoaded":
      return rendererLoaded(state, event);
    case "noted":
      return { ...state, local: { ...state.local, ...event.local } };
  }
}

/**
 * A step that waited for its renderer may have had others before it, which were not shown.
 * @param {RoomState} state
 * @param {NonNullable<RoomState["renderer"]>} renderer
 * @returns {RoomState}
 */
function rendererLoaded(state, { id, module }) {
  const { step } = state;
  const late = step && step.state.seq > 1 ? { ...step, afterGap: true } : step;
  return { ...state, renderer: { id, module }, step: late };
}

/**
 * @param {RoomState} state
 * @param {string} token
 * @param {ServerMessage} message
 * @returns {RoomState}
 */
function heard(state, token, message) {
  const identity = state.identities.find((one) => one.token === token);
  if (!identity) return state;
  switch (message.type) {
    case "room":
      return heardRoom(state, identity, message);
    case "state":
      return heardState(state, identity, message);
    case "chat":
      return heardChat(state, identity, message);
    case "chat_removed":
      return { ...state, chat: state.chat.filter(({ id }) => !message.ids.includes(id)) };
    case "ok":
      return answered(state, message.ref, null);
    case "error":
      if (message.ref) return answered(state, message.ref, message);
      return { ...state, failure: { error: message } };
    default:
      return state;
  }
}

/**
 * @param {RoomState} state
 * @param {Identity} identity
 * @param {RoomMessage} room
 */
function heardRoom(state, identity, room) {
  // With a round on the table, a connection is behind until that round's state comes too.
  const noRound = room.outside || room.status === "waiting";
  const arriving = !identity.online || Boolean(identity.room?.outside);
  // Each table counts its own `seq`, so nothing of the last one may be kept.
  const hasMoved = identity.room !== null && identity.room.table !== room.table;
  const next = withIdentity(state, identity.token, {
    room,
    trouble: null,
    online: noRound || !arriving,
    game: noRound || hasMoved ? null : identity.game,
    joinedMidway: !noRound && (hasMoved || identity.joinedMidway),
    resentChat: arriving ? [] : identity.resentChat,
  });
  if (mainIdentity(next)?.token !== identity.token || room.outside) return next;
  const step = noRound || hasMoved ? null : next.step;
  return { ...next, step, local: localOnSeeing(room, next.local) };
}

/**
 * Fills in what could not be known before the room was first seen.
 * @param {RoomMessage} room
 * @param {Local} local
 * @returns {Local}
 */
function localOnSeeing(room, local) {
  if (!room.me) return local;
  /** @type {Local} */
  const found = {};
  // With fixed seating, to take a seat for the first round is to be ready for it.
  const impliedBySitting = !local.agreedTo && !room.open_seating && room.round === 0;
  if (impliedBySitting || local.agreedTo === ON_ARRIVAL) found.agreedTo = nextRoundKey(room);
  if (local.startOn === ON_ARRIVAL) found.startOn = nextRoundKey(room);
  if (local.noticesRead === undefined) {
    // What happened before someone came is no news to them, unless it happened to them.
    const own = room.notices.find(({ member }) => member === room.me);
    found.noticesRead = own ? own.id - 1 : (room.notices.at(-1)?.id ?? -1);
  }
  return Object.keys(found).length > 0 ? { ...local, ...found } : local;
}

/**
 * @param {RoomState} state
 * @param {Identity} identity
 * @param {StateMessage} game
 */
function heardState(state, identity, game) {
  if (!identity.room) return state;
  const next = withIdentity(state, identity.token, { game, online: true, joinedMidway: false });
  if (!atTable(next).some(({ token }) => token === identity.token)) return next;
  // On a shared device each state comes once for each token, and only one is shown. After a
  // change of table, that one may have come first.
  const shown = identityToShow(next, game.view);
  const isNews = shown?.token === identity.token || !next.step;
  if (!isNews || !shown?.room || shown.game?.seq !== game.seq) return next;
  const afterGap = !identity.online || Boolean(identity.joinedMidway);
  return { ...next, step: { state: shown.game, you: seatingOf(shown.room).you, afterGap } };
}

/**
 * @param {RoomState} state
 * @param {Identity} identity
 * @param {ChatMessage} line
 */
function heardChat(state, { token, resentChat }, line) {
  const next = withIdentity(state, token, { resentChat: resentChat && [...resentChat, line.id] });
  const known = state.chat.find(({ id }) => id === line.id);
  if (known?.text === line.text) return next;
  const chat = [...state.chat.filter((one) => one !== known), { ...line, live: state.chatLoaded }];
  return { ...next, chat: chat.sort((a, b) => a.id - b.id).slice(-CHAT_LINES_KEPT) };
}

/**
 * A line that a new connection was not sent may have been deleted while the page was away.
 * @param {RoomState} state
 * @param {string} token
 */
function caughtUp(state, token) {
  const resent = state.identities.find((one) => one.token === token)?.resentChat;
  if (!resent) return state;
  const next = withIdentity(state, token, { resentChat: null });
  if (mainIdentity(state)?.token !== token) return next;
  return { ...next, chatLoaded: true, chat: state.chat.filter(({ id }) => resent.includes(id)) };
}

/**
 * @param {RoomState} state
 * @param {string} ref
 * @param {Reason | null} error
 * @returns {RoomState}
 */
function answered(state, ref, error) {
  const asked = state.pending.find(({ command }) => command.ref === ref);
  if (!asked) return state;
  const pending = state.pending.filter((one) => one !== asked);
  const failure = error && !asked.quiet ? { error, command: asked.command } : state.failure;
  return { ...state, pending, failure };
}

/**
 * @param {RoomState} state
 * @param {string} token
 * @param {Reason | null} why null if it was expected, as after leaving
 * @returns {RoomState}
 */
function refused(state, token, why) {
  const identities = state.identities.filter((one) => one.token !== token);
  const pending = state.pending.filter((one) => one.token !== token);
  if (identities.length === 0) return { ...state, identities, pending, ended: { why } };
  const next = { ...state, identities, pending, failure: why ? { error: why } : state.failure };
  // The board may have been showing the seat that is now gone.
  const shown = state.step && identityToShow(next, state.step.state.view);
  if (!shown?.room || !shown.game) return next;
  const { you } = seatingOf(shown.room);
  return { ...next, step: { state: shown.game, you, afterGap: true } };
}

/**
 * @param {RoomState} state
 * @param {string} token
 * @param {Partial<Identity>} changes
 * @returns {RoomState}
 */
function withIdentity(state, token, changes) {
  const identities = state.identities.map((one) =>
    one.token === token ? { ...one, ...changes } : one,
  );
  return { ...state, identities };
}
