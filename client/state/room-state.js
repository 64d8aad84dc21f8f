/**
 * Everything that the page knows about one room, as one value that is replaced and never edited.
 * `reduce.js` alone makes the next one, and `selectors.js` answers questions about it.
 */

/** @import { GameModule } from "../games/contract.js" */
/** @import { ChatMessage, ClientMessage, ErrorMessage, GameInfo } from "../protocol.js" */
/** @import { Hello, Looking, Ping, RoomMessage, ServerMessage } from "../protocol.js" */
/** @import { StateMessage } from "../protocol.js" */

/** @typedef {Exclude<ClientMessage, Hello | Looking | Ping>} Command */
/** @typedef {Pick<ErrorMessage, "reason" | "message" | "details">} Reason */

/**
 * @typedef {object} RoomState
 * @property {string} code
 * @property {GameInfo[]} games those that the server offers
 * @property {{ id: string, module: GameModule } | null} renderer the last one that was loaded
 * @property {Identity[]} identities one for each token held, so several on a shared device
 * @property {Step | null} step the latest moment of the round, as this screen should show it
 * @property {Pending[]} pending commands that the server has not yet answered, oldest first
 * @property {Failure | null} failure the latest refusal that no form is waiting for
 * @property {ChatLine[]} chat oldest first
 * @property {boolean} chatLoaded the history has come, so any further line is news
 * @property {Local} local what this device remembers about the room
 * @property {{ why: Reason | null } | null} ended set once no connection is left
 */

/**
 * @typedef {object} Identity a token, and what its connection has been told
 * @property {string} token empty for a watcher
 * @property {boolean} online it has heard all there is since it last connected
 * @property {Reason | null} trouble why it cannot connect, if that is known
 * @property {RoomMessage | null} room
 * @property {StateMessage | null} game
 * @property {boolean} [joinedMidway] it has come to another table, whose state is yet to follow
 * @property {number[] | null} resentChat the ids of the lines heard so far while catching up
 */

/**
 * @typedef {object} Step
 * @property {StateMessage} state
 * @property {number | null} you the seat that it was sent to
 * @property {boolean} afterGap it opens a connection, so it is the truth whatever its `seq`
 */

/**
 * @typedef {object} Pending
 * @property {string} token of the identity that sends it
 * @property {Command & { ref: string }} command
 * @property {number} round the room's, when it was given
 * @property {boolean} [quiet] its sender handles a refusal, so it never becomes the `failure`
 */

/** @typedef {{ error: Reason, command?: Command }} Failure */
/** @typedef {ChatMessage & { live: boolean }} ChatLine `live` is false for history */

/**
 * @typedef {object} Local
 * @property {string} [agreedTo] the `nextRoundKey` that these players have seen and want to play
 * @property {string} [startOn] the `nextRoundKey` to start once all are ready, if this is the host
 * @property {number} [botsWanted] how many to seat on arriving
 * @property {number} [chatRead] the id of the last line that was on screen
 * @property {number} [noticesRead] the id of the last notice that was read
 * @property {number} [friendlySeen] the last round that the reader knows to be a friendly
 * @property {Missed[]} [missed] what happened during an absence and is still unread, oldest first
 * @property {string} [crowdSeen] the crowd at a table that the owner chose not to split
 * @property {string} [dateSeen] the next evening that the reader has taken note of
 * @property {string} [endingSeen] the `endingOf` the last tournament whose winner they have seen
 * @property {string} [sharedAt] the origin of the tunnel that this device last knew of
 * @property {string} [subscription] the id under which the room notifies this browser
 * @property {boolean} [notifyAsked] notifications have been offered, and taken or declined
 * @property {string[]} [muted] members whose chat is hidden
 * @property {boolean} [chatMuted] everyone's is
 */

/**
 * @typedef {object} Missed
 * @property {number} round
 * @property {number} since the last `seq` that was seen
 * @property {number} [until] the `seq` on coming back, if the round was still on the table
 */

/**
 * All that can change the state.
 * @typedef {{ type: "heard", token: string, message: ServerMessage }
 *   | { type: "caughtUp", token: string }
 *   | { type: "dropped", token: string, trouble: Reason | null }
 *   | { type: "refused", token: string, why: Reason | null }
 *   | { type: "commanded", pending: Pending }
 *   | { type: "withdrawn", ref: string, error: Reason }
 *   | { type: "rendererLoaded", id: string, module: GameModule }
 *   | { type: "noted", local: Local }} RoomEvent
 */

/** As `agreedTo` or `startOn`: whatever the room turns out to be playing on arrival. */
export const ON_ARRIVAL = "on arrival";

/**
 * @param {string} code
 * @param {string[]} tokens
 * @param {Partial<Pick<RoomState, "games" | "local" | "pending">>} [known]
 * @returns {RoomState}
 */
export function initialState(code, tokens, { games = [], local = {}, pending = [] } = {}) {
  const unconnected = { online: false, trouble: null, room: null, game: null, resentChat: null };
  return {
    code,
    games,
    renderer: null,
    identities: tokens.map((token) => ({ token, ...unconnected })),
    step: null,
    pending,
    failure: null,
    chat: [],
    chatLoaded: false,
    local,
    ended: null,
  };
}
